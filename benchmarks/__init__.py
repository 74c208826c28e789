"""Speed, measured. `make bench` prints the table that docs/performance.md explains."""
