"""My mistakes: the worst moves of a player's recent games, to try again until each is right."""
