from django.urls import path
from django.views.generic import TemplateView

from games.play import api, views
from games.play.live import consumers, watching
from games.play.offline import api as offline

urlpatterns = [
    path("deal/<int:number>/", views.deal, name="deal"),
    path("games/<slug:game_id>/", views.game, name="game"),
    path("watch/<slug:key>/", views.watch, name="watch"),
    path("replay/", views.paste, name="paste"),
    path("settings/", views.settings_page, name="settings"),
    path("how-to-play/", TemplateView.as_view(template_name="play/how_to_play.html"), name="rules"),
    path("api/v1/games/", api.games),
    path("api/v1/games/current/", api.current),
    path("api/v1/games/<slug:game_id>/", api.game),
    path("api/v1/games/<slug:game_id>/commands/", api.command),
    path("api/v1/games/<slug:game_id>/take-back/", api.take_back),
    path("api/v1/games/<slug:game_id>/replay/", api.replay),
    path("api/v1/games/<slug:game_id>/export/", api.export),
    path("api/v1/games/<slug:game_id>/share/", api.share),
    path("api/v1/offline/games/", offline.games),
    path("api/v1/offline/hands/", offline.hands),
    path("api/v1/replays/", api.pasted),
]

sockets = {
    "ws/games/<slug:game_id>/": consumers.GameSocket,
    "ws/watch/<slug:key>/": watching.WatchSocket,
}
