"""The home page, and the pages of scores."""
