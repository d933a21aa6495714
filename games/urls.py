from django.urls import URLPattern, URLResolver, include, path

from games.views import campaigns, composer, images, manual, members, news, posts, scenes, search, waiting

in_scene = [
    path("", scenes.scene, name="scene"),
    path("story/", scenes.story, name="story"),
    path("live/", scenes.live, name="live"),
    path("post/", composer.compose, name="compose"),
    path("unread/", scenes.first_unread, name="first_unread"),
    path("edit/", scenes.edit_scene, name="edit_scene"),
    path("order/", scenes.move_scene, name="move_scene"),
]
in_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.front_page, name="campaign"),
    path("s/<slug:scene_slug>/", include(in_scene)),
    path("scenes/new/", scenes.new_scene, name="new_scene"),
    path("settings/", campaigns.edit_campaign, name="edit_campaign"),
    path("start/", campaigns.start_campaign, name="start_campaign"),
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
