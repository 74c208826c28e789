from django.apps import AppConfig


class ScoresConfig(AppConfig):
    name = "games.scores"

    def ready(self) -> None:
        from games.scores import planning, results, stakes  # noqa: F401
