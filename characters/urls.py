from django.urls import path

from characters import views

urlpatterns = [
    path("characters/", views.character_list, name="characters"),
    path("characters/new/", views.new_character, name="new_character"),
    path("characters/npc/", views.new_npc, name="new_npc"),
    path("characters/<uuid:uuid>/", views.character_page, name="character"),
    path("characters/<uuid:uuid>/edit/", views.edit_character, name="edit_character"),
    path("characters/<uuid:uuid>/sheet/<slug:key>/", views.edit_section, name="edit_section"),
]
