from games.scores.admin import daily, results  # noqa: F401
