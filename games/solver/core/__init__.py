"""Positions, moves and memory, as every search holds them."""
