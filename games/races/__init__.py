"""Several players on one deal at once."""
