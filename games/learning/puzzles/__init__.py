"""Positions to win in a set number of moves."""
