"""The two fights that are measured."""

from dataclasses import dataclass
from uuid import uuid4

from accounts.models import User
from characters.models import Character
from characters.services import create_character, create_npcs
from characters.swade import sheet as swade
from characters.v5 import sheet as v5
from games.ledger.draft import new_nonce
from games.models import Scene, Seat
from games.services import seating
from rolls.dialogs.sending import submit

HERO_TRAITS = swade.LEAST_TRAITS | dict.fromkeys(["agility", "spirit", "strength", "vigor"], "d6") | {"fighting": "d8"}
VAMPIRE_TRAITS = dict.fromkeys(["strength", "dexterity", "stamina", "composure", "resolve"], 3)


@dataclass
class Table:
    gm: Seat
    scene: Scene
    heroes: list[Character]
    foes: list[Character]

    def gm_does(self, move: str, **fields: object) -> None:
        submit(seat=self.gm, scene=self.scene, move=move, fields={"nonce": new_nonce(), **fields})

    def start_fight(self) -> None:
        combatants = [str(each.pk) for each in self.heroes + self.foes]
        self.gm_does("fight", combatants=combatants, squads="on", free_order="on")


def _user() -> User:
    return User.objects.create_user(uuid4().hex)


def _table(system: str, names: list[str], sheet) -> Table:
    gm = seating.create_campaign(user=_user(), name="Mesa", system=system)
    heroes = []
    for name in names:
        seat = seating.join(user=_user(), invitation=gm.campaign.invitations.get())
        heroes.append(create_character(seat=seat, name=name, sheet=sheet()))
    return Table(gm, gm.campaign.scenes.get(off_topic=False), heroes, [])


def _fighter(*, wild_card: bool = True, **traits: str) -> swade.Sheet:
    sabre = swade.Weapon(name="Sable", damage="str+d6")
    return swade.Sheet(wild_card=wild_card, traits=HERO_TRAITS | traits, weapons=[sabre], armor={"torso": 1})


def savage_table() -> Table:
    """Four heroes against a Wild Card and six Extras."""
    table = _table("swade", ["Irene", "Tomás", "Nieves", "Gaspar"], _fighter)
    here = {"seat": table.gm, "scenes": [table.scene]}
    table.foes += create_npcs(name="Orduña", count=1, sheet=_fighter(vigor="d8", strength="d8"), **here)
    table.foes += create_npcs(name="Guardia", count=6, sheet=_fighter(wild_card=False, fighting="d6"), **here)
    table.gm_does("swade.session")
    return table


def _vampire(awareness: int = 2) -> v5.Sheet:
    knife = v5.Weapon(name="Navaja", way="melee_weapon", damage=2, type="lethal")
    traits = VAMPIRE_TRAITS | {"melee": 3, "athletics": 2, "brawl": 2, "awareness": awareness}
    return v5.Sheet(traits=v5.Sheet.blank().traits | traits, weapons=[knife])


def vampire_table() -> Table:
    """Three vampires against three NPCs, of whom one is quicker than they are and two are slower."""
    table = _table("v5", ["Lucía", "Mateo", "Vera"], _vampire)
    for name, awareness in (("Anselmo", 3), ("Sereno", 1), ("Levantera", 0)):
        table.foes += create_npcs(seat=table.gm, scenes=[table.scene], name=name, count=1, sheet=_vampire(awareness))
    return table
