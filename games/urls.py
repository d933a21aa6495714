from django.urls import URLPattern, URLResolver, include, path

from games.views import (
    campaigns,
    casting,
    composer,
    images,
    lore,
    manual,
    members,
    news,
    posts,
    scenes,
    search,
    waiting,
)

in_scene = [
    path("", scenes.scene, name="scene"),
    path("story/", scenes.story, name="story"),
    path("live/", scenes.live, name="live"),
    path("post/", composer.compose, name="compose"),
    path("unread/", scenes.first_unread, name="first_unread"),
    path("awaits/<int:prompt_id>/", scenes.prompt, name="prompt"),
    path("edit/", casting.edit_scene, name="edit_scene"),
    path("order/", scenes.move_scene, name="move_scene"),
]
in_lore_page = [
    path("", lore.read_page, name="lore_page"),
    path("edit/", lore.edit_page, name="edit_lore_page"),
    path("order/", lore.move_page, name="move_lore_page"),
    path("put-away/", lore.set_put_away, {"put_away": True}, name="put_away_lore_page"),
    path("bring-back/", lore.set_put_away, {"put_away": False}, name="bring_back_lore_page"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.front_page, name="campaign"),
    path("s/<slug:scene_slug>/", include(in_scene)),
    path("scenes/new/", casting.new_scene, name="new_scene"),
    path("settings/", campaigns.edit_campaign, name="edit_campaign"),
    path("start/", campaigns.start_campaign, name="start_campaign"),
    path("lore/", lore.index, name="lore"),
    path("lore/new/", lore.new_page, name="new_lore_page"),
    path("lore/<uuid:page_id>/", include(in_lore_page)),
    path("search/", search.search, name="search"),
    path("waiting/", waiting.waiting_list, name="waiting"),
    path("waiting/<int:prompt_id>/nudge/", waiting.nudge, name="nudge"),
    path("members/", members.members, name="members"),
    path("members/<uuid:seat_id>/role/", members.set_role, name="set_role"),
    path("members/<uuid:seat_id>/remove/", members.close_seat, name="close_seat"),
    path("invitations/<slug:role>/", members.invitation, name="invitation"),
    path("images/", images.upload, name="upload_image"),
]
in_post = [
    path("", posts.permalink, name="post"),
    path("edit/", posts.edit_post, name="edit_post"),
    path("withdraw/", posts.withdraw_post, name="withdraw_post"),
    path("erase/", posts.erase_post, name="erase_post"),
    path("versions/", posts.revisions, name="revisions"),
]
urlpatterns = [
    path("", news.news, name="news"),
    path("c/<slug:slug>/", include(in_campaign)),
    path("p/<uuid:uuid>/", include(in_post)),
    path("i/<uuid:uuid>/", images.image, name="image"),
    path("campaigns/new/", campaigns.new_campaign, name="new_campaign"),
    path("join/<slug:token>/", members.join, name="join"),
    path("help/", manual.manual, name="manual"),
    path("help/<slug:page>/", manual.manual, name="manual_page"),
    path("help/img/<slug:name>.png", manual.picture, name="manual_picture"),
    path("preview/", composer.preview, name="preview"),
]
