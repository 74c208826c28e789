from django.urls import path

from games.races import api, consumers, views

urlpatterns = [
    path("races/", views.new_race, name="races"),
    path("races/<slug:race_id>/", views.race, name="race"),
    path("api/v1/races/", api.races),
    path("api/v1/races/<slug:race_id>/", api.race),
    path("api/v1/races/<slug:race_id>/join/", api.join),
    path("api/v1/races/<slug:race_id>/leave/", api.leave),
    path("api/v1/races/<slug:race_id>/remove/", api.remove),
    path("api/v1/races/<slug:race_id>/start/", api.start),
    path("api/v1/races/<slug:race_id>/rematch/", api.rematch),
    path("api/v1/races/<slug:race_id>/close/", api.close),
    path("api/v1/games/<slug:game_id>/challenge/", api.challenge),
]

sockets = {"ws/races/<slug:race_id>/": consumers.RaceSocket}
