from django.apps import AppConfig


class DealsConfig(AppConfig):
    name = "games.deals"

    def ready(self) -> None:
        from games.deals import managers  # noqa: F401
