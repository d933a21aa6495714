from django.urls import include, path

from config.health import health
from games.views.pasting import paste

urlpatterns = [
    path("health/", health, name="health"),
    path("accounts/", include("accounts.urls")),
    path("paste/", paste, name="paste"),
    path("", include("games.urls")),
    path("", include("archive.urls")),
    path("", include("deletion.urls")),
    path("", include("mailing.urls")),
    path("c/<slug:slug>/", include("rolls.urls")),
    path("c/<slug:slug>/", include("characters.urls")),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler429 = "config.errors.too_many"
handler500 = "config.errors.server_error"
