from django.apps import AppConfig


class ScoresConfig(AppConfig):
    name = "games.scores"

    def ready(self) -> None:
        from games.scores.boards import results  # noqa: F401
        from games.scores.daily import planning  # noqa: F401
        from games.scores.hands import stakes  # noqa: F401
