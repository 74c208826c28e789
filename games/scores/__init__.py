"""Leaderboards, statistics and the daily deal."""
