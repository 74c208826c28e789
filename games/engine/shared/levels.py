"""The levels, and the free cells that each is played with."""

CELLS_AT = {"easy": 4, "normal": 4, "hard": 4, "3cells": 3, "2cells": 2, "1cell": 1}
