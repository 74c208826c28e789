"""Whether a position can be won, and how hard that is."""
