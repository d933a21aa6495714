from django.urls import include, path

from games.views.long_work import progress
from games.views.pasting import paste
from operations.serving.health import health
from rolls.views.exports import verifier

urlpatterns = [
    path("health/", health, name="health"),
    path("accounts/", include("accounts.urls")),
    path("progress/", progress, name="progress"),
    path("paste/", paste, name="paste"),
    path("cubilete-verify.pyz", verifier, name="verifier"),
    path("", include("games.urls")),
    path("", include("operations.archive.urls")),
    path("", include("operations.deletion.urls")),
    path("", include("notifications.urls")),
    path("c/<slug:slug>/", include("rolls.urls")),
    path("c/<slug:slug>/", include("characters.urls")),
]

handler400 = "config.errors.bad_request"
handler403 = "config.errors.forbidden"
handler404 = "config.errors.not_found"
handler429 = "config.errors.too_many"
handler500 = "config.errors.server_error"
