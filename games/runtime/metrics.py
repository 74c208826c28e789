"""What the server counts for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

SOCKETS = Gauge("freecell_sockets", "Open sockets", multiprocess_mode="livesum")
EVENTS = Counter("freecell_events", "Events committed to the log")
REFUSALS = Counter("freecell_refusals", "Commands refused", ["code"])
COMMIT_SECONDS = Histogram("freecell_commit_seconds", "Time to commit one batch of events")
SOLVER_SECONDS = Histogram("freecell_solver_seconds", "Time spent waiting for the solver")
MESSAGES_LOST = Counter("freecell_news_lost", "Messages that Redis did not take")
RESPONSES = Counter("freecell_responses", "HTTP responses", ["status"])
