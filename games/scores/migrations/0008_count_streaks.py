"""Streaks are derived, so the server counts them. 0009 queues the players for that."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("scores", "0007_streaks"),
        ("play", "0004_hints_and_successors"),
        ("players", "0002_names_presses_expiry"),
    ]
