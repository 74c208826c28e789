"""What every app needs from the running server: its database, messaging, solver and limits."""
