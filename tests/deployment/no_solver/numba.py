"""Stands in for Numba on servers that give no hint, since loading the solver doubles their cost."""

raise ImportError("This server runs without the solver.")
