from django.urls import path, re_path

from games.players import api, invitations, views

urlpatterns = [
    path("accounts/", views.account, name="account"),
    path("accounts/name/", views.rename, name="rename"),
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke_token"),
    path("accounts/download/", views.download, name="download"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    # Comes before allauth's own route.
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ResetPassword.as_view(),
    ),
    path("invite/<slug:key>/", invitations.accept, name="invitation"),
    path("api/v1/me/", api.me),
    path("api/v1/me/preferences/", api.preferences),
    path("api/v1/notices/", api.waiting_notices),
    path("api/v1/notices/<slug:notice_id>/dismiss/", api.dismiss_notice),
]
