"""What every app needs from the running server: news, chores, limits, threads and metrics."""
