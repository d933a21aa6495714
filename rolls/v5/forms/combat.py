"""The dialogs of an exchange of combat."""

import re
from typing import ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.fields import NotationField, NumberField
from characters.v5.armory import stock_choices
from games.fields import SpeakersField, set_choices
from games.lazy_text import LazyText
from rolls.cards.parts import with_modifier
from rolls.dialogs.forms import MoveForm, ReasonField, ReasonForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.engine.intent import Intent
from rolls.engine.table import Table
from rolls.v5 import commands, footing, prompts, turns, words
from rolls.v5.answers import FIXED, plan_defence, require_a_say
from rolls.v5.challenges import SealedPlan, plan_attack
from rolls.v5.dice import answering_modes, challenging_modes, house_rules
from rolls.v5.forms.dice import EXTRAS, DiceForm, stands_field
from rolls.v5.orders import never_rerolls
from rules.v5.tables import ATTACKING, COVER


def _covers() -> list[tuple[str, LazyText]]:
    return [("", _("Not under fire")), *((key, with_modifier(words.COVERS[key], dice)) for key, dice in COVER.items())]


class FighterForm(DiceForm, ReasonForm):
    """One side: its stance, move, weapon and cover."""

    submit = _("Roll")
    sources = ("stance", "move", "weapon", "engaged")
    folded: ClassVar[tuple[str, ...]] = ("aim", "engaged", "both_exposed", "split", *EXTRAS, "stands")
    side_by_side = [*DiceForm.side_by_side, ("stance", "move"), ("weapon", "cover")]

    stance = forms.ChoiceField(label=_("Stance"), required=False, choices=list(words.STANCES.items()))
    move = forms.ChoiceField(label=_("Move"), required=False)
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
        profile = self.profile
        attack = self.intent.terms(prompts.Defend) if self.intent.prompt else None
        own = [(each.id, with_modifier(each.name, each.damage)) for each in profile.sheet.weapons]
        set_choices(self.fields["weapon"], [*own, (_("From the table"), stock_choices())])
        moves = {key: name for key, name in words.MOVES.items() if key != "bite" or profile.sheet.vampire}
        set_choices(self.fields["move"], list(moves.items()))
        self.initial["stance"] = footing.usual_stance(attack)
        self.initial["weapon"] = footing.usual_weapon(profile)
        self.initial["engaged"] = footing.usually_engaged(attack)
        self.initial["stands"] = never_rerolls(self.actor)
        self.footing = footing.footing_of(
            profile,
            attack,
            stance=self.picked("stance"),
            move=self.picked("move") if self.picked("move") in moves else "strike",
            weapon=self.picked("weapon") if footing.find_weapon(profile, self.picked("weapon")) else None,
            engaged=self.picked("engaged"),
        )
        self._fit_to(self.footing)

    def _fit_to(self, footing: footing.Footing) -> None:
        if footing.weapon.way != "firearm" or not footing.attacks:
            self.drop("engaged")
        if footing.move != "strike":
            self.drop("weapon")
        keeps_pool = self.setting.changed == "stance" and self._has_own_pool()
        self.use_pool(footing.usual_pool, *(() if keeps_pool else self.sources))
        self.offer_bonuses(self.typed_pool() or footing.usual_pool, footing.kind_of_pool)
        if footing.engaged:
            self.drop("cover")
        elif self.picked("cover") in ("", "none"):
            # Being in the open comes and goes with the shooting. Any real cover that was picked stays.
            self.suggest(*self.sources, cover=footing.usual_cover)
        if footing.attacks:
            self.warn(turns.cautions(self.table, self.intent))

    def _has_own_pool(self) -> bool:
        """Whether the pool is something other than what the dialog would have filled in, in any stance."""
        usual = [None, footing.DODGE, footing.BRAWL, footing.GUN_IN_MELEE, footing.POOLS[self.footing.weapon.way]]
        if weapon := footing.find_weapon(self.profile, self.picked("weapon")):
            usual.append(footing.POOLS[weapon.way])
        return self.typed_pool() not in usual

    def values(self) -> dict[str, object]:
        values = super().values() | {"stance": self.footing.stance, "move": self.footing.move}
        # A one-tap button sends neither, and an empty one would be a choice.
        for name in ("cover", "engaged"):
            if name not in self.data:
                values.pop(name, None)
        return values


class SplitField(NotationField):
    def parse(self, text: str) -> list[int]:
        if not re.fullmatch(r"[0-9]{1,2}(?:[\s,;/+y]+[0-9]{1,2})*", text):
            raise forms.ValidationError(_("Write the dice for each opponent, in order: 4, 3."))
        return [int(part) for part in re.findall(r"[0-9]+", text)]


def _first_part(table: Table, intent: Intent, command: commands.Attack) -> SealedPlan:
    """Every part of a split pool has the hints of the whole."""
    return plan_attack(table, intent, command)[0]


@dialog(commands.Attack, plan=_first_part)
class AttackForm(SummoningForm, FighterForm):
    submit = pgettext_lazy("button", "Attack")
    folded = (*FighterForm.folded, "mode")

    targets = SpeakersField(label=_("Against"), help_text=_("Several opponents split the pool."))
    both_exposed = forms.BooleanField(label=_("The opponent has no cover either"), required=False)
    split = SplitField(label=_("Dice for each opponent"), help_text=_("In order: 4, 3. Empty: evenly."))

    field_order = [
        *("reason", "targets", "stance", "move", "weapon", "cover", "pool", "hunger", "modifier"),
        *(*EXTRAS, "aim", "engaged", "stands"),
    ]

    def prepare(self) -> None:
        set_choices(self.fields["stance"], [(stance, words.STANCES[stance]) for stance in ATTACKING])
        super().prepare()
        self.offer_modes(challenging_modes(self.table))
        others = self.table.others(self.actor)
        self.offer_characters("targets", others)
        self.initial["reason"] = _("Attack")
        # With a choice there is no default: the last one standing may well be a friend.
        self.initial["targets"] = [others[0].id] if len(others) == 1 and self.standing(others) else []
        if not house_rules(self.table).shared_exposure:
            self.drop("both_exposed")


@dialog(commands.Defend, plan=plan_defence)
class DefenceForm(FighterForm):
    reason = ReasonField(required=False)

    field_order = ["reason", "stance", "move", "weapon", "cover", "mode"]

    def prepare(self) -> None:
        require_a_say(self.table, self.intent)
        super().prepare()
        self.offer_modes(answering_modes(self.table))
        if not self.table.combatant(self.actor):
            self.notices.append(_("No turns are being counted, so type −1 for each earlier defence."))
        if not self.footing.attacks:
            self.drop("move", "weapon", "aim")


@dialog(commands.Yield)
class YieldForm(MoveForm):
    mode = forms.ChoiceField(label=_("How"), choices=[(mode, words.MODES[mode]) for mode in FIXED])
