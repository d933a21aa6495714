"""The dialog of an attack."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NotationField
from characters.models import Character
from games.fields import SpeakersField, set_choices, set_speakers
from games.ledger.draft import Draft
from rolls.dialogs.forms import SummoningForm
from rolls.v5 import words
from rolls.v5.forms.dice import UnrolledForm, house_rules
from rolls.v5.forms.fighter import FighterForm
from rolls.v5.holds import has_surprised
from rules.v5.tables import ATTACKING, split_hunger


class SplitField(NotationField):
    def parse(self, text: str) -> list[int]:
        if not re.fullmatch(r"[0-9]{1,2}(?:[\s,;/+y]+[0-9]{1,2})*", text):
            raise forms.ValidationError(_("Write the dice for each opponent, in order: 4, 3."))
        return [int(part) for part in re.findall(r"[0-9]+", text)]


class AttackForm(SummoningForm, UnrolledForm, FighterForm):
    folded = (*FighterForm.folded, "mode")

    targets = SpeakersField(label=_("Against"), help_text=_("Several opponents split the pool."))
    both_exposed = forms.BooleanField(label=_("The opponent has no cover either"), required=False)
    split = SplitField(label=_("Dice for each opponent"), help_text=_("In order: 4, 3. Empty: evenly."))

    field_order = ["reason", "targets", "stance", "move", "weapon", "cover"]

    def prepare(self) -> None:
        set_choices(self.fields["stance"], [(stance, words.STANCES[stance]) for stance in ATTACKING])
        super().prepare()
        others = [each for each in self.table.scene_view.living if each.id != self.actor.pk]
        set_speakers(self.fields["targets"], others)
        self.initial.update({"reason": _("Attack"), "targets": [others[0].id] if len(others) == 1 else []})
        if not house_rules(self.table).shared_exposure:
            self.drop("both_exposed")

    @property
    def opponents(self) -> list[Character]:
        return [self.table.character(speaker.id) for speaker in self.cleaned_data["targets"]]

    def circumstances(self) -> dict[str, Any]:
        return super().circumstances() | {"both_exposed": self.cleaned_data.get("both_exposed")}

    def check(self) -> None:
        surprises = any(has_surprised(self.table, self.actor, each) for each in self.opponents)
        if surprises and self.cleaned_data["stance"] == "all_out_attack":
            self.add_error("stance", _("An all-out attack cannot come with surprise."))
            return
        if len(self.opponents) > 1 or self.cleaned_data["split"]:
            self._clean_split(self.counted()["dice"], len(self.opponents))
        super().check()

    def _clean_split(self, dice: int, count: int) -> None:
        parts = self.cleaned_data["split"] or [dice // count + (index < dice % count) for index in range(count)]
        if len(parts) != count or sum(parts) != dice or min(parts) < 1:
            message = _("Share the %(dice)d dice among the %(count)d opponents, at least one each.")
            self.add_error("split", message % {"dice": dice, "count": count})
        else:
            self.cleaned_data["split"] = parts

    def declared(self) -> tuple[str, dict[str, Any]] | None:
        return super().declared() if len(self.opponents) == 1 else None

    def pool_inputs(self) -> list[dict[str, Any]]:
        if len(self.opponents) == 1:
            return [self.pool_input()]
        parts, whole = self.cleaned_data["split"], self.pool_input()
        shared: dict[str, Any] = {key: whole[key] for key in ("bestial_only_on_zero", "mode") if key in whole}
        hungers = split_hunger(self.hunger_dice, parts)
        return [{"pool": dice, "hunger": hunger, **shared} for dice, hunger in zip(parts, hungers, strict=True)]

    def describe(self, draft: Draft) -> None:
        super().describe(draft)
        if len(self.opponents) > 1:
            draft.detail |= {
                "split_from": sum(self.cleaned_data["split"]),
                "before_split": self.added(),
                "modifiers": {},
            }

    def terms(self) -> dict[str, Any]:
        exposed = self.cleaned_data.get("cover") == "none"
        # Whoever is shot at from someone else's melee is still under fire from afar.
        point_blank = self.in_melee and self.cleaned_data["engaged"] == "foe"
        ranged = self.shoots or (self.in_melee and not point_blank)
        return {"purpose": "combat", "ranged": ranged, "gun_in_melee": point_blank, "exposed": exposed}
