"""What is measured. Each is made anew for every sample, so that nothing but a card is served from a cache."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from benchmarks.bench.site import BATTLE, BIG, SHEET
from games.ledger.draft import new_nonce
from games.locking import locked
from games.models import Campaign, Scene, Seat
from games.reading.paging import PAGE_SIZE
from games.services.posting import Recipients, write_post


class Request(NamedTuple):
    path: str
    fields: dict[str, str] | None = None
    headers: dict[str, str] = {}
    status: int = 200
    # A player, since her queries carry the audience rule and a GM's do not.
    user: str = "ana"


def _gm_poll() -> Request:
    """A player has just written, in a fight that the GM has open."""
    scene = Scene.objects.get(campaign__slug=BATTLE, off_topic=False)
    gm = scene.campaign.seats.get(role=Seat.Role.GM)
    first = scene.posts.order_by("-id")[PAGE_SIZE - 1]
    with locked(scene.campaign.seats.get(user__username="bruno"), announce=False) as seat:
        hero = seat.speakers.earliest("name")
        write_post(seat=seat, scene=scene, speaker=hero, recipients=Recipients(), story="¡Cuidado!", notes="")
    path = f"{scene.get_absolute_url()}live/?stamp={gm.stamp}&from={first.uuid}"
    return Request(path, headers={"HX-Request": "true", "Live-Scene": str(scene.id)}, user="directora")


def requests() -> dict[str, Callable[[], Request]]:
    campaign = Campaign.objects.get(slug=BIG)
    scene, seat = campaign.scenes.get(position=1), Seat.objects.get(campaign=campaign, user__username="ana")
    url, speaker = scene.get_absolute_url(), seat.speakers.get()
    rifle = speaker.character.sheet["weapons"][len(SHEET.weapons) - 1]["id"]
    htmx = {"HX-Request": "true", "Live-Scene": str(scene.id)}
    attack = {"reason": "Ráfaga", "weapon": rifle, "wild": "on", "difficulty": "4", "toughness": "7"}
    attack_url, turn = f"{url}do/swade.attack/", count()

    def poll() -> Request:
        seat.refresh_from_db(fields=["stamp"])
        return Request(f"{url}live/?stamp={seat.stamp}", headers=htmx, status=204)

    def odds() -> Request:
        step = next(turn)
        fields = {"rate_of_fire": "6", "modifier": str(step % 7 - 3), "toughness": str(4 + step // 7 % 20)}
        return Request(f"{attack_url}odds/?speaker={speaker.id}", attack | fields, htmx)

    return {
        "floor": lambda: Request("/floor/"),
        "scene": lambda: Request(url),
        "scene_first": lambda: Request(f"{url}?from=start"),
        "poll": poll,
        "news": lambda: Request("/"),
        "history": lambda: Request(f"/c/{BIG}/history/?character={speaker.id}&outcome=success"),
        "luck": lambda: Request(f"/c/{BIG}/luck/"),
        "odds": odds,
        "gm_poll": _gm_poll,
        # Last, since it changes the scene.
        "roll": lambda: Request(
            f"{attack_url}?speaker={speaker.id}", attack | {"nonce": new_nonce(), "rate_of_fire": "6"}, htmx
        ),
    }
