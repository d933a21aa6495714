"""Scenes and their casts."""

from collections.abc import Collection, Iterable

from django.db.models import Max

from games import quotas
from games.locking import locked
from games.models import Casting, Scene, Seat, Speaker
from games.services.images import store_image
from games.services.prompts import route_prompts
from games.services.slugs import free_slug


def save_scene(*, seat: Seat, scene: Scene, cast: Collection[Speaker], new_map: bytes | None = None) -> Scene:
    with locked(seat) as seat:
        if new_map:
            scene.map = store_image(seat=seat, content=new_map)
        if not scene.pk:
            scenes = seat.campaign.scenes.all()
            quotas.require_room_among(scenes)
            scene.campaign = seat.campaign
            scene.slug = free_slug(scene.title, scenes, fallback="escena")
            scene.position = (scenes.aggregate(last=Max("position"))["last"] or 0) + 1
        scene.save()
        leaving = scene.castings.filter(left_after=None).exclude(speaker__in=cast)
        leave(scene=scene, speakers=[casting.speaker for casting in leaving.select_related("speaker")])
        enter(scene=scene, speakers=cast)
    return scene


def enter(*, scene: Scene, speakers: Iterable[Speaker]) -> None:
    Casting.objects.bulk_create(
        (Casting(scene=scene, speaker=speaker) for speaker in speakers),
        update_conflicts=True,
        unique_fields=["scene", "speaker"],
        update_fields=["left_after"],
    )
    route_prompts(scene)


def leave(*, scene: Scene, speakers: Collection[Speaker]) -> None:
    castings = scene.castings.filter(speaker__in=speakers, left_after=None)
    if last_post := scene.posts.aggregate(last=Max("id"))["last"]:
        castings.update(left_after=last_post)
    else:
        castings.delete()
    route_prompts(scene)


def order_of(scenes: Iterable[Scene]) -> str:
    """The order as a string. A button that moves a scene sends it back, which shows if the page is stale."""
    return " ".join(str(scene.id) for scene in scenes)


def move_scene(*, seat: Seat, scene: Scene, places: int) -> None:
    with locked(seat):
        scenes = list(seat.campaign.scenes.filter(put_away=False))
        if scene not in scenes:
            return
        index = scenes.index(scene)
        moved = scenes.pop(index)
        scenes.insert(max(0, index + places), moved)
        for position, each in enumerate(scenes, 1):
            each.position = position
        Scene.objects.bulk_update(scenes, ["position"])
