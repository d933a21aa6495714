from django.urls import path

from notifications import views
from notifications.discord import views as discord
from notifications.mail import views as mail
from notifications.push import views as push

urlpatterns = [
    path("unsubscribe/<str:token>/", mail.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("offline/", views.offline, name="offline"),
    path("notices/", push.choices, name="notices"),
    path("notices/awaiting/", push.awaiting, name="awaiting"),
    path("notices/devices/", push.subscription, name="subscription"),
    path("notices/devices/<uuid:device_id>/try/", push.try_device, name="try_device"),
    path("notices/devices/<uuid:device_id>/remove/", push.remove_device, name="remove_device"),
    path("notices/losses/<int:loss_id>/dismiss/", views.dismiss_loss, name="dismiss_loss"),
    path("c/<slug:slug>/discord/", discord.settings, name="discord"),
    path("c/<slug:slug>/discord/disconnect/", discord.disconnect, name="disconnect_discord"),
]
