"""Telling this process and the others what has been committed."""
