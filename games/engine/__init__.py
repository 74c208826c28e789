"""The rules of FreeCell, and a game as a fold over its events. No Django and no I/O."""
