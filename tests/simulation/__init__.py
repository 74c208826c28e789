"""The client's own sync code against the real server, in virtual time. See `__main__`."""
