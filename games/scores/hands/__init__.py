"""What a player's hands add up to: streaks, form and statistics."""
