from django.urls import path

from games.scores import api
from games.scores.boards import consumers
from games.scores.collection import api as collection
from games.scores.collection.page import deal_map
from games.scores.pages import home, views

urlpatterns = [
    path("", home.front_door, name="home"),
    path("home/", home.home_page),
    path("home/others/", home.strip),
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("leaderboards/<slug:level>/", views.leaderboards, name="leaderboard"),
    path("daily/", views.daily_deal, name="daily"),
    path("daily/play/", views.play_daily, name="play_daily"),
    path("deals/", deal_map, name="deals"),
    path("games/", views.my_games, name="my_games"),
    path("statistics/", views.my_statistics, name="statistics"),
    path("players/<str:name>/", views.player_page, name="player"),
    path("api/v1/leaderboards/<slug:level>/", api.leaderboard),
    path("api/v1/daily/", api.today),
    path("api/v1/games/<slug:game_id>/placing/", api.game_placing),
    path("api/v1/games/<slug:game_id>/streak/", api.game_streak),
    path("api/v1/me/deals/", collection.my_deals),
    path("api/v1/me/deals/<int:number>/", collection.my_deal),
    path("api/v1/me/games/", api.my_games),
    path("api/v1/me/statistics/", api.my_statistics),
]

sockets = {"ws/leaderboards/": consumers.BoardsSocket}
