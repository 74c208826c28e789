"""What a player's hands add up to: streaks and statistics."""
