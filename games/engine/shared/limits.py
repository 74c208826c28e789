"""Limits on what a device sends. The device checks them too."""

# On a socket.
MOST_UNANSWERED = 64
# In one request of reports.
MOST_REPORTS = 25
MOST_REPORTED_COMMANDS = 1_500
# In the copy of a line that a report carries.
MOST_COPIED_STEPS = 2_000
LONGEST_TIME_MS = 10 * 366 * 86_400_000
