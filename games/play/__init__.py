"""Games, their event log, the one writer, and the socket."""
