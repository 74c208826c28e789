"""Adding deals: read and check everything first, then rate and store a batch at a time."""
