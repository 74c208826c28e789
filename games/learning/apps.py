from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "games.learning"

    def ready(self) -> None:
        from games.learning import coach
        from games.learning.puzzles import shipped
        from games.play import starting
        from games.play.live import commands

        commands.solver.find_hint = coach.find_hint
        starting.puzzles.opening_of = lambda number: shipped.puzzle(number).opening
