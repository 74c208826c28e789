"""What each move of a finished game cost, and what would have been better."""
