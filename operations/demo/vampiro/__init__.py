"""Vampire: a raid on a warehouse in the port of Cádiz."""

from collections.abc import Mapping

from accounts.models import User
from operations.demo.troupe import Troupe
from operations.demo.vampiro import fight, opening, world
from operations.demo.vampiro.cast import create_cast

SLUG = "demo-vampiro"


def play(users: Mapping[str, User]) -> None:
    t = Troupe.gather(
        users, slug=SLUG, name="Marea de sangre", system="v5", front_page=world.PITCH, scene="El almacén del muelle"
    )
    world.build(t)
    cast = create_cast(t)
    opening.play(t, cast)
    fight.play(t, cast)
