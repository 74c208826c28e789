"""Real servers, databases and clients, for the tests and the benchmarks."""
