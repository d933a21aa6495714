from django.urls import path

from operations.deletion import mistake_views, views

urlpatterns = [
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("c/<slug:slug>/remove/", mistake_views.remove_campaign, name="remove_campaign"),
    path("c/<slug:slug>/bring-back/", mistake_views.bring_back_campaign, name="bring_back_campaign"),
    path("c/<slug:slug>/s/<slug:scene_slug>/remove/", mistake_views.remove_scene, name="remove_scene"),
    path("c/<slug:slug>/s/<slug:scene_slug>/bring-back/", mistake_views.bring_back_scene, name="bring_back_scene"),
]
