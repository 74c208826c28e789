"""Layouts, notation and deal numbers, as people write them."""
