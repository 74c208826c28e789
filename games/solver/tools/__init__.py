"""Solving many deals at once, and writing the answers."""
