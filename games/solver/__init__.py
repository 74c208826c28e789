"""Search, par and rating. No Django. Only `results` can be imported without loading Numba."""
