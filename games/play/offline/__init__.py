"""Play that a device did while it could not reach the server."""
