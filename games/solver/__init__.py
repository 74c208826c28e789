"""Search, par and rating, in Numba. No Django."""
