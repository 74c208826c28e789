from django.urls import path

from games.learning import api

urlpatterns = [
    path("api/v1/games/<slug:game_id>/outlook/", api.outlook),
    path("api/v1/games/<slug:game_id>/review/", api.review),
]
