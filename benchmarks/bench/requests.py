"""What is measured. Each is made anew for every sample, so that nothing but a card is served from a cache."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from benchmarks.bench.site import BIG, SHEET
from games.ledger.draft import new_nonce
from games.models import Campaign, Seat


class Request(NamedTuple):
    path: str
    fields: dict[str, str] | None = None
    headers: dict[str, str] = {}
    status: int = 200


def requests() -> dict[str, Callable[[], Request]]:
    """As `ana`, a player, since her queries carry the audience rule and a GM's do not."""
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
        "odds": odds,
        # Last, since it changes the scene.
        "roll": lambda: Request(f"{attack_url}?speaker={speaker.id}", attack | {"nonce": new_nonce()}, htmx),
    }
