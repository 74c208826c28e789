"""The 32,000: which of Microsoft's deals a player has won, and which comes next."""
