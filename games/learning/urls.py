from django.urls import path

from games.learning import api
from games.learning.analysis import api as analysis

urlpatterns = [
    path("api/v1/games/<slug:game_id>/outlook/", api.outlook),
    path("api/v1/games/<slug:game_id>/review/", api.review),
    path("api/v1/games/<slug:game_id>/analysis/", analysis.of_game),
    path("api/v1/analyses/", analysis.of_line),
    path("api/v1/analyses/tries/", analysis.retry),
    path("api/v1/analyses/par/", analysis.par),
    path("api/v1/solver/", api.solver_status),
]
