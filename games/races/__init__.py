"""Several players on one deal, live or in their own time."""
