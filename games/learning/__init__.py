"""Everything that asks the solver about a game."""
