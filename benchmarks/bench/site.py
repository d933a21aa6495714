"""A community's worth of stories, written through the real services and the ledger's own writer."""

import random
import sys
from string import ascii_uppercase

from django.db import connection, transaction

from accounts.models import User
from characters.services import create_character
from characters.swade.sheet import Sheet, Weapon
from games.ledger.draft import Draft, new_nonce
from games.ledger.writer import append
from games.locking import locked
from games.models import Scene, Seat, Speaker, Visibility
from games.services import casting, seating
from games.services.posting import Recipients, create_post
from rolls.dialogs.sending import submit
from rolls.swade import details
from rules.swade import actions

CAMPAIGNS, FOLLOWED, SCENES, POSTS_PER_SCENE = 200, 20, 10, 10_000
BIG, BATTLE = "big", "battle"
HEROES, NAMED_NPCS, BANDS, BAND_SIZE = 4, 6, 4, 10
WORDS = "la el niebla puente farol sable mina río noche sargento corre mira dice espera entre sobre bajo y de".split()  # noqa: SIM905
SHEET = Sheet(
    traits=Sheet().traits | {"fighting": "d8", "shooting": "d8", "vigor": "d6", "strength": "d6"},
    weapons=[
        Weapon(name="Sable", damage="str+d6"),
        Weapon(name="Fusil", skill="shooting", damage="2d8", rate_of_fire=6),
    ],
)
ATTACK = actions.ATTACK({"die": "d8", "wild": True, "difficulty": 5, "damage": "d8+d6", "toughness": 6, "armor": 0})


def build(scale: float) -> None:
    """`ana` plays in twenty campaigns, one of them the big one. Only the sizes depend on `scale`."""
    story = random.Random(1)
    gm, ana, bruno, carla = (User.objects.create(username=name) for name in ("directora", "ana", "bruno", "carla"))
    for number in range(max(FOLLOWED, round(CAMPAIGNS * scale))):
        with transaction.atomic():
            seat = seating.create_campaign(
                user=gm, name=f"Partida {number}", system="swade", slug=f"p{number}" if number else BIG
            )
            invitation, scene = seat.campaign.invitations.get(), seat.campaign.scenes.get(off_topic=False)
            players = [
                seating.join(user=user, invitation=invitation) for user in (ana if number < FOLLOWED else carla, bruno)
            ]
            cast = [create_character(seat=each, name=f"PJ de {each.name}", sheet=SHEET).speaker for each in players]
            cast.append(create_character(seat=seat, name="Sargento", npc=True, sheet=SHEET, scenes=[scene]).speaker)
        if number:
            _fill(story, scene, [*players, seat], cast, 25)
        else:
            _fill_big(story, scene, [*players, seat], cast, round(POSTS_PER_SCENE * scale))
        if number % 4 == 0:
            request = {"reason": "Un ruido", "asked": [str(each.id) for each in cast[:2]], "trait": "notice"}
            submit(seat=seat, scene=scene, move="swade.request", fields={"nonce": new_nonce(), **request}, paced=False)
    _start_battle(story, gm, [bruno, carla])
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _start_battle(story: random.Random, gm: User, users: list[User]) -> None:
    """A fight of fifty, with a full page of posts."""
    seat = seating.create_campaign(user=gm, name="La batalla", system="swade", slug=BATTLE)
    invitation, scene = seat.campaign.invitations.get(), seat.campaign.scenes.get(off_topic=False)
    players = [seating.join(user=user, invitation=invitation) for user in users]
    cast = []
    for number in range(HEROES):
        hero = create_character(seat=players[number % len(players)], name=f"Héroe {number}", sheet=SHEET)
        cast.append(hero.speaker)
    names = [f"Oficial {letter}" for letter in ascii_uppercase[:NAMED_NPCS]]
    for letter in ascii_uppercase[:BANDS]:
        names += [f"Tropa {letter} {number + 1}" for number in range(BAND_SIZE)]
    for name in names:
        cast.append(create_character(seat=seat, name=name, npc=True, sheet=SHEET, scenes=[scene]).speaker)
    _fill(story, scene, [*players, seat], [cast[0], cast[1], cast[-1]], 25)
    fight = {"combatants": [str(each.id) for each in cast], "squads": "on", "free_order": "on"}
    submit(seat=seat, scene=scene, move="fight", fields={"nonce": new_nonce(), **fight}, paced=False)


def _fill_big(story: random.Random, last: Scene, seats: list[Seat], cast: list[Speaker], posts: int) -> None:
    scenes = [casting.save_scene(seat=seats[-1], scene=Scene(title=f"Escena {n}"), cast=cast) for n in range(1, SCENES)]
    for done, scene in enumerate([*scenes, last]):
        print(f"Writing the big campaign: {done * posts:,} of {SCENES * posts:,} rolls", file=sys.stderr)
        _fill(story, scene, seats, cast, posts)


def _fill(story: random.Random, scene: Scene, seats: list[Seat], cast: list[Speaker], posts: int) -> None:
    """Every post has a story and an attack, and one in ten is private."""
    with locked(seats[0]):
        for seat in seats:
            seat.refresh_from_db(fields=["pending_seed"])
        for number in range(posts):
            seat, speaker, private = seats[number % 3], cast[number % 3], number % 10 == 0
            text = " ".join(story.choices(WORDS, k=80))
            recipients = Recipients.only(speaker) if private else Recipients()
            post = create_post(
                seat=seat, scene=scene, speaker=speaker, recipients=recipients, has_entries=True, story=text, notes=""
            )
            visibility = Visibility.PRIVATE if private else Visibility.OPEN
            draft = Draft(
                seat=seat, kind="swade.attack", visibility=visibility, speaker=speaker, post=post, is_roll=True
            )
            draft.reason = text[:30]
            draft.detail = details.Attack(trait="fighting", modifiers={}, targets=[None])
            draft.run(ATTACK)
            append(draft)
