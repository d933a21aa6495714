import factory

from accounts.models import User
from characters.other import sheet as other
from characters.saved_rolls import SavedRoll
from characters.swade import sheet as swade
from characters.v5 import sheet as v5
from characters.v5.names import ATTRIBUTES

PASSWORD = "a long enough password"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = factory.django.Password(PASSWORD)


class FighterSheet(factory.Factory):
    """Parry 6, Toughness 5, a sword (d6+d6) and a submachine gun."""

    class Meta:
        model = swade.Sheet

    traits = dict.fromkeys(["agility", "smarts", "spirit", "strength", "vigor", "athletics", "notice"], "d6") | {
        "fighting": "d8",
        "shooting": "d8",
        "healing": "d6",
    }
    weapons = factory.LazyFunction(
        lambda: [
            swade.Weapon(name="Espada", damage="str+d6"),
            swade.Weapon(name="Subfusil", skill="shooting", damage="2d6", rate_of_fire=3, ap=1),
        ]
    )


class VampireSheet(factory.Factory):
    """Health 5, Willpower 4, Hunger 1, and 4 dice in every usual pool."""

    class Meta:
        model = v5.Sheet

    traits = dict.fromkeys([*ATTRIBUTES, "athletics", "awareness", "brawl", "firearms", "melee", "stealth"], 2)


class InvestigatorSheet(factory.Factory):
    class Meta:
        model = other.Sheet

    actions = factory.LazyFunction(
        lambda: [
            SavedRoll(name="Descubrir", dice="d100", target=45, under=True),
            SavedRoll(name="Revólver", dice="d10"),
        ]
    )
    counters = factory.LazyFunction(
        lambda: [other.Counter(name="Vida", start=12, maximum=12, shown=True), other.Counter(name="Cordura", start=60)]
    )
