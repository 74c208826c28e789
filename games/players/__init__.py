"""Accounts, guests, preferences and API tokens."""
