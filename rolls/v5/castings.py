"""What a power costs and what it leaves, however it is rolled."""

from characters.conditions import Condition
from characters.models import Character
from characters.v5.profile import Profile
from games.ledger.draft import Draft
from games.models import Entry
from rolls.engine import conditions
from rolls.engine.play import Play
from rolls.v5 import details
from rolls.v5.checks import roll_rouse


def pay_for_power(play: Play, user: Character, roll: Entry) -> None:
    """After the roll, so that the Hunger that it may bring does not enter the pool."""
    if casting := details.Rolled.of(roll).casting:
        for _check in range(casting.rouses):
            roll_rouse(play, user, paying_for=roll, two_dice=casting.two_dice)


def leave_condition(play: Play, draft: Draft, user: Character, casting: details.Casting) -> None:
    if not casting.bearer:
        return
    # The power may have been taken off the sheet while its roll was waiting.
    name = Profile(user).sheet.labels().get(casting.power, "…")
    condition = Condition(key=casting.power, bonuses=casting.bonuses, until=casting.until)
    conditions.give(play, draft, play.character(casting.bearer), condition, name=name)
