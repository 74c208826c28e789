"""Can this be won? The solver on a position from anywhere."""
