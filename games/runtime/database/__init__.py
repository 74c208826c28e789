"""Using the database beside an event loop."""
