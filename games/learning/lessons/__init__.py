"""Learn: six small positions, and then a first whole deal."""
