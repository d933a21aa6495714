from django.urls import path

from characters import views
from characters.porting import views as porting

urlpatterns = [
    path("characters/", views.character_list, name="characters"),
    path("characters/new/", views.new_character, name="new_character"),
    path("characters/npc/", views.new_npc, name="new_npc"),
    path("characters/import/", porting.import_page, name="import_character"),
    path("characters/<uuid:uuid>/", views.character_page, name="character"),
    path("characters/<uuid:uuid>/edit/", views.edit_character, name="edit_character"),
    path("characters/<uuid:uuid>/export/", porting.export_file, name="export_character"),
    path("characters/<uuid:uuid>/copy/", porting.copy_page, name="copy_character"),
    path("characters/<uuid:uuid>/sheet/<slug:key>/", views.edit_section, name="edit_section"),
]
