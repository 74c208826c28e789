"""Leaderboards, and the results that they rank."""
