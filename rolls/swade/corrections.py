"""The GM's correction of a roll, over the same dice."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.swade.fields import ToughnessField
from characters.swade.notation import toughness_text
from rolls.dialogs.forms import CorrectionForm
from rolls.swade.forms.dice import difficulty_field
from rolls.swade.hits import hits_in, standing_damage
from rules.swade.trait import STANDARD_TARGET


class TraitCorrection(CorrectionForm):
    modifier = ModifierField(label=_("Modifier"), help_text=_("Besides what the sheet and the table added."))
    target = difficulty_field()

    def prepare(self) -> None:
        self.roll = self.intent.chain.standing
        self.initial["modifier"] = self.roll.detail["modifiers"].get("modifier", 0)
        self.initial["target"] = self.roll.input.get("target", STANDARD_TARGET)

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        modifiers = self.roll.detail["modifiers"] | {"modifier": self.cleaned_data["modifier"]}
        # It has already beaten the roll that it repeated, and both would move alike.
        input = {key: value for key, value in self.roll.input.items() if key != "previous"}
        input["modifier"] = sum(modifiers.values())
        if "target" in self.fields:
            input["target"] = self.cleaned_data["target"]
        return self.roll.data["steps"][0]["action"], input, {"modifiers": modifiers}


class AttackCorrection(TraitCorrection):
    def prepare(self) -> None:
        super().prepare()
        self.drop("target")
        input = self.roll.input
        self.defences = input.get("targets") or [input]
        for index, defence in enumerate(self.defences):
            shot = f" ({index + 1})" if "targets" in input else ""
            self.fields[f"difficulty_{index}"] = difficulty_field(
                label=f"{_('Difficulty')}{shot}", initial=defence["difficulty"]
            )
            if input.get("damage"):
                initial = toughness_text(defence["toughness"], defence["armor"])
                self.fields[f"toughness_{index}"] = ToughnessField(label=f"{_('Toughness')}{shot}", initial=initial)

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        action, input, detail = super().mended()
        defences = []
        for index in range(len(self.defences)):
            toughness, armor = self.cleaned_data.get(f"toughness_{index}", (None, 0))
            defences.append(
                {"difficulty": self.cleaned_data[f"difficulty_{index}"], "toughness": toughness, "armor": armor}
            )
        # A benny that bought better damage is not lost to the correction.
        rerolled = dict(self.roll.detail.get("rerolled", {}))
        for index in hits_in(self.roll.result):
            if (best := standing_damage(self.intent.chain, index)[0]) != self.roll:
                rerolled[str(index)] = {"damage": best.result["damage"], "raise": best.input["raise"]}
        return (
            action,
            input | ({"targets": defences} if "targets" in input else defences[0]),
            detail | {"rerolled": rerolled},
        )
