"""The site's ASGI application, on a clock that the simulation moves."""
