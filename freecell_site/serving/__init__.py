"""Answering requests: the server, its workers, middleware, error pages and static files."""
