"""What the two dialogs of an exchange of combat share."""

from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.models import Character
from characters.v5.armory import ARMORY, stock_choices, stock_weapon
from characters.v5.pools import Pool
from characters.v5.sheet import Weapon
from games.fields import set_choices
from games.ledger.draft import Draft
from rolls.cards.parts import signed
from rolls.dialogs.forms import ReasonForm
from rolls.engine.turns import done
from rolls.v5 import words
from rolls.v5.forms.contest import stands_field
from rolls.v5.forms.dice import EXTRAS, DiceForm
from rules.v5.tables import ATTACKING, COVER

BRAWL, DODGE = Pool(("strength", "brawl")), Pool(("dexterity", "athletics"))
GUN_IN_MELEE = Pool(("strength", "firearms"))
POOLS = {
    "unarmed": BRAWL,
    "melee_weapon": Pool(("dexterity", "melee")),
    "firearm": Pool(("composure", "firearms")),
    "light_thrown": DODGE,
    "heavy_thrown": Pool(("strength", "athletics")),
}
RANGED = ("firearm", "light_thrown", "heavy_thrown")


def _covers() -> list[tuple[str, Any]]:
    return [("", _("Not under fire")), *((key, f"{words.COVERS[key]} {signed(dice)}") for key, dice in COVER.items())]


class FighterForm(DiceForm, ReasonForm):
    """One side: its stance, move, weapon and cover."""

    submit = _("Roll")
    sources = ("stance", "move", "weapon", "engaged")
    folded: ClassVar[tuple[str, ...]] = ("aim", "engaged", "both_exposed", "split", *EXTRAS, "stands")
    usual_stance = "attack"

    stance = forms.ChoiceField(label=_("Stance"), required=False, choices=list(words.STANCES.items()))
    move = forms.ChoiceField(label=_("Move"), required=False, choices=list(words.MOVES.items()))
    weapon = forms.ChoiceField(label=_("Weapon"), required=False)
    cover = forms.ChoiceField(label=_("Your cover"), required=False, choices=_covers)
    aim = NumberField(label=_("Called shot"), max_value=3, empty=0, help_text=_("It costs 1 to 3 successes."))
    engaged = forms.ChoiceField(
        label=_("Firing in a melee"),
        required=False,
        choices=[("", _("No")), ("foe", _("At whom I am wrestling with")), ("other", _("At someone else"))],
    )
    stands = stands_field()

    def prepare(self) -> None:
        super().prepare()
        own = {each.id: each for each in self.profile.sheet.weapons}
        set_choices(
            self.fields["weapon"],
            [
                *((id, f"{each.name} +{each.damage}") for id, each in own.items()),
                (_("From the table"), stock_choices()),
            ],
        )
        self.initial.update(
            {"stance": self.usual_stance, "weapon": next(iter(own), "fists"), "stands": not self.actor.speaker.is_pc}
        )
        self.initial["engaged"] = "foe" if self.is_set_upon else ""
        moves = {key: name for key, name in words.MOVES.items() if key != "bite" or self.profile.sheet.vampire}
        set_choices(self.fields["move"], list(moves.items()))
        self.chosen_move = self.picked("move") if self.attacks and self.picked("move") in moves else "strike"
        key = {"strike": self.picked("weapon"), "stake": "stake"}.get(self.chosen_move, "fists")
        self.wielded: Weapon = own.get(key) or stock_weapon(key if key in ARMORY else "fists")
        self.in_melee = self.wielded.way == "firearm" and self.attacks and bool(self.picked("engaged"))
        if self.wielded.way != "firearm" or not self.attacks:
            self.drop("engaged")
        if self.chosen_move != "strike":
            self.drop("weapon")
        self.use_pool(self.preset(), *self.sources)
        self._fit_cover()
        if self.attacks:
            self.warn_if_spent()

    def _fit_cover(self) -> None:
        """Being in the open comes and goes with the shooting. Any real cover that was picked stays."""
        if self.in_melee:
            self.drop("cover")
        elif self.picked("cover") in ("", "none"):
            self.suggest(*self.sources, cover="none" if self.under_fire else "")

    @property
    def is_set_upon(self) -> bool:
        """Whether the opponent is already at arm's length."""
        return False

    @property
    def attacks(self) -> bool:
        return (self.picked("stance") or self.usual_stance) in ATTACKING

    @property
    def shoots(self) -> bool:
        return self.attacks and self.wielded.way in RANGED and not self.in_melee

    @property
    def under_fire(self) -> bool:
        return self.shoots

    @property
    def opponents(self) -> list[Character]:
        raise NotImplementedError

    def preset(self) -> Pool:
        return GUN_IN_MELEE if self.in_melee else POOLS[self.wielded.way] if self.attacks else DODGE

    def clean_stance(self) -> str:
        return self.cleaned_data["stance"] or self.usual_stance

    def clean_cover(self) -> str:
        return self.cleaned_data["cover"] if "cover" in self.data else self.initial["cover"]

    def check(self) -> None:
        super().check()
        if self.table.reader.is_gm:
            return
        if self.attacks and done(self.table, self.actor, "all_out_defence"):
            self.add_error("stance", _("After an all-out defence there is no other action this turn."))
        elif self.cleaned_data["stance"] == "all_out_defence" and done(
            self.table, self.actor, *ATTACKING, "manoeuvre", "contest"
        ):
            self.add_error("stance", _("An all-out defence takes the whole turn, and this one is partly spent."))

    def circumstances(self) -> dict[str, Any]:
        typed = self.cleaned_data
        return super().circumstances() | {
            "stance": typed["stance"] == "all_out_defence" and typed["stance"],
            "move": self.chosen_move != "strike" and self.chosen_move,
            "grappling": all(each.state.get("grappled_by") == str(self.actor.pk) for each in self.opponents),
            "cover": typed.get("cover"),
            "rapid_reflexes": self.profile.sheet.rapid_reflexes,
            "large_gun_in_melee": self.in_melee and self.wielded.large,
            "shooting_out_of_melee": typed.get("engaged") == "other",
        }

    def hints(self) -> list[str]:
        hints = super().hints()
        if self.cleaned_data.get("aim"):
            hints.append(_("called shot −%(aim)d") % self.cleaned_data)
        return hints

    def describe(self, draft: Draft) -> None:
        super().describe(draft)
        typed, weapon = self.cleaned_data, self.wielded.damage if self.attacks else 0
        side = {"stance": typed["stance"], "move": self.chosen_move, "weapon": weapon, "aim": typed.get("aim", 0)}
        draft.detail |= {"side": side, "damage_type": self.wielded.type, "stands": typed["stands"]}
        draft.labels["weapon"] = self.wielded.name
