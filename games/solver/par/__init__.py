"""Short wins."""
