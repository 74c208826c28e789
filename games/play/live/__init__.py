"""A game in memory: its seats, its log, the writer and the socket."""
