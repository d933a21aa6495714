from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import audience
from games.models import Mood, Post
from games.reading import tables, unread

MENTIONS_LISTED = 10


def news(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "games/welcome.html", {"moods": list(Mood)})
    seats = list(audience.open_seats(request.user).order_by("campaign__name"))
    # For players too, who would otherwise need a link to reach what they wrote.
    put_away = [seat.campaign for seat in seats if seat.campaign.put_away]
    seats = [seat for seat in seats if not seat.campaign.put_away]
    readers = {seat.campaign_id: audience.Reader(seat) for seat in seats}
    prompts = list(audience.prompts_awaiting(seats).select_related("scene", "speaker"))
    scenes = [scene for scene in unread.scenes_with_news(seats) if scene.first_unread]  # type: ignore[attr-defined]
    for scene in scenes:
        scene.campaign = readers[scene.campaign_id].campaign
    # There are usually none, and then their posts are not asked for.
    posts = Prefetch("post", Post.objects.select_related("speaker", "scene", "author__user"))
    mentions = unread.mentions(seats).prefetch_related(posts)
    context = {
        "seats": seats,
        "readers": readers,
        "prompts": prompts,
        "mentions": mentions.order_by("id")[:MENTIONS_LISTED],
        "scenes": scenes,
        "put_away": put_away,
        "seat_requests": tables.requests_for(seats),
        "own_requests": request.user.seat_requests.filter(in_news=True),
        "taken_down": [seat.campaign for seat in seats if seat.is_gm and seat.campaign.was_just_taken_down],
    }
    return render(request, "games/news.html", context)
