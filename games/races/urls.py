from django.urls import path

from games.races import api, consumers, views
from games.races.tournaments import api as tournament_api
from games.races.tournaments import views as tournament_views
from games.races.tournaments.consumers import TournamentSocket

urlpatterns = [
    path("races/", views.new_race, name="races"),
    path("races/<slug:race_id>/", views.race, name="race"),
    path("api/v1/races/", api.races),
    path("api/v1/races/<slug:race_id>/", api.race),
    path("api/v1/races/<slug:race_id>/join/", api.join),
    path("api/v1/races/<slug:race_id>/leave/", api.leave),
    path("api/v1/races/<slug:race_id>/remove/", api.remove),
    path("api/v1/races/<slug:race_id>/listing/", api.listing),
    path("api/v1/races/<slug:race_id>/start/", api.start),
    path("api/v1/races/<slug:race_id>/ghost/", api.ghost),
    path("api/v1/races/<slug:race_id>/rematch/", api.rematch),
    path("api/v1/races/<slug:race_id>/close/", api.close),
    path("api/v1/games/<slug:game_id>/challenge/", api.challenge),
    path("tournaments/", tournament_views.tournaments, name="tournaments"),
    path("tournaments/<slug:tournament_id>/", tournament_views.tournament),
    path("tournaments/<slug:tournament_id>/results.csv", tournament_views.results_file),
    path("api/v1/tournaments/", tournament_api.tournaments),
    path("api/v1/tournaments/<slug:tournament_id>/", tournament_api.tournament),
    path("api/v1/tournaments/<slug:tournament_id>/next/", tournament_api.next_deal),
    path("api/v1/tournaments/<slug:tournament_id>/remove/", tournament_api.remove),
    path("api/v1/tournaments/<slug:tournament_id>/cancel/", tournament_api.cancel),
]

sockets = {
    "ws/races/<slug:race_id>/": consumers.RaceSocket,
    "ws/tournaments/<slug:tournament_id>/": TournamentSocket,
}
