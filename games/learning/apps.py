from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "games.learning"

    def ready(self) -> None:
        from games.learning import coach
        from games.play.live import commands

        commands.solver.find_hint = coach.find_hint
