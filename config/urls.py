from django.urls import include, path

urlpatterns = [
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("archive.urls")),
    path("", include("mailing.urls")),
    path("c/<slug:slug>/", include("rolls.urls")),
    path("c/<slug:slug>/", include("characters.urls")),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler500 = "config.errors.server_error"
