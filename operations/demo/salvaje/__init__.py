"""Savage Worlds: a night on the bridge to a sealed mine."""

from collections.abc import Mapping

from accounts.models import User
from operations.demo.salvaje import fight, opening, world
from operations.demo.salvaje.cast import create_cast
from operations.demo.troupe import Troupe

SLUG = "demo-salvaje"


def play(users: Mapping[str, User]) -> None:
    t = Troupe.gather(
        users,
        slug=SLUG,
        name="La mina de Valdemora",
        system="swade",
        front_page=world.PITCH,
        scene="El puente de hierro",
    )
    world.build(t)
    cast = create_cast(t)
    opening.play(t, cast)
    fight.play(t, cast)
