"""Who wrote each post, as whom and to whom."""

from collections import defaultdict

from games.models import Post, Recipient, Seat, Speaker
from games.reading.scene_view import SceneView


def add_bylines(scene_view: SceneView, posts: list[Post]) -> None:
    """From the few people of a page, which is far cheaper than a join for each post."""
    own = scene_view.reader.seat
    authors = {own.id: own} | Seat.objects.select_related("user").in_bulk({post.author_id for post in posts} - {own.id})
    heard = defaultdict(list)
    if whispers := [post.id for post in posts if not post.to_everyone]:
        for post_id, speaker_id in Recipient.objects.filter(post__in=whispers).values_list("post", "speaker"):
            heard[post_id].append(speaker_id)
    speakers = {speaker.id: speaker for speaker in (scene_view.narrator, *scene_view.cast)}
    named = {post.speaker_id for post in posts if post.speaker_id}.union(*heard.values())
    speakers |= Speaker.objects.in_bulk(named - speakers.keys())
    for post in posts:
        post.author = authors[post.author_id]
        post.speaker = speakers[post.speaker_id] if post.speaker_id else None
        post.readers = frozenset(id for id in heard[post.id] if speakers[id].is_pc)
        post.heard_by = sorted(str(speakers[id]) for id in heard[post.id] if _is_named(speakers[id], post))


def _is_named(recipient: Speaker, post: Post) -> bool:
    """It goes without saying that a whisper is read by the GM, and by its author through its speaker."""
    is_the_authors_voice = recipient == post.speaker and recipient.player_id == post.author_id
    return recipient.is_pc and not is_the_authors_voice
