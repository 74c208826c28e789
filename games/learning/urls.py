from django.urls import path

from games.learning import api
from games.learning.analysis import api as analysis
from games.learning.lessons import views as lessons
from games.learning.mistakes import views as mistakes
from games.learning.positions import views as positions
from games.learning.puzzles import views as puzzles

urlpatterns = [
    path("learn/", lessons.page, name="learn"),
    path("api/v1/lessons/deal/", lessons.deal),
    path("puzzles/", puzzles.page, name="puzzles"),
    path("puzzles/<int:number>/", puzzles.page),
    path("api/v1/puzzles/", puzzles.puzzles),
    path("api/v1/puzzles/<int:number>/", puzzles.puzzle),
    path("api/v1/games/<slug:game_id>/outlook/", api.outlook),
    path("api/v1/games/<slug:game_id>/review/", api.review),
    path("api/v1/games/<slug:game_id>/analysis/", analysis.of_game),
    path("api/v1/analyses/", analysis.of_line),
    path("api/v1/analyses/tries/", analysis.retry),
    path("api/v1/analyses/par/", analysis.par),
    path("solve/", positions.page, name="solve"),
    path("api/v1/positions/", positions.positions),
    path("mistakes/", mistakes.page, name="mistakes"),
    path("api/v1/me/mistakes/", mistakes.summary),
    path("api/v1/me/mistakes/collect/", mistakes.collect),
    path("api/v1/me/mistakes/<int:mistake_id>/", mistakes.deal),
    path("api/v1/me/mistakes/<int:mistake_id>/tries/", mistakes.retry),
    path("api/v1/me/mistakes/<int:mistake_id>/skip/", mistakes.skip),
    path("api/v1/solver/", api.solver_status),
]
