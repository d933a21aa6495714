"""The GM's correction of a roll, over the same dice."""

from typing import Any, ClassVar

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.swade.fields import DamageField, ToughnessField, without_strength
from characters.swade.notation import toughness_text
from rolls.cards.parts import joined, name_in
from rolls.dialogs.forms import CorrectionForm
from rolls.swade.forms.dice import difficulty_field
from rolls.swade.hits import hits_in, standing_damage
from rules.notation import Damage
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
        action, input, detail = super().mended()
        input["modifier"] = sum(modifiers.values())
        if "target" in self.fields:
            input["target"] = self.cleaned_data["target"]
        return action, input, detail | {"modifiers": modifiers}


class HarmCorrection(CorrectionForm):
    """The damage, and the Toughness that each hit met. A subclass says where its input keeps those."""

    defences_key: ClassVar[str] = ""

    damage = DamageField(label=_("Damage dice"))

    def prepare(self) -> None:
        super().prepare()
        self.roll = self.intent.chain.standing
        self.defences = self.roll.input.get(self.defences_key) or [self.roll.input]
        self.initial["damage"] = self.roll.input.get("damage")
        if not self.initial["damage"] or self._bought():
            self.drop("damage")
        for index, defence in enumerate(self.defences):
            self.add_fields(index, defence, f" ({self._whose(index)})" if len(self.defences) > 1 else "")

    def _whose(self, index: int) -> str:
        target = self.roll.detail["targets"][index]
        return joined(index + 1, target and name_in(self.roll, target))

    def add_fields(self, index: int, defence: dict[str, Any], whose: str) -> None:
        if self.roll.input.get("damage"):
            self.fields[f"toughness_{index}"] = ToughnessField(
                label=f"{_('Toughness')}{whose}",
                initial=toughness_text(defence["toughness"], defence["armor"]),
                required=self.roll.kind != "swade.attack",
            )

    def mended_defence(self, index: int) -> dict[str, Any]:
        toughness, armor = self.cleaned_data.get(f"toughness_{index}", (None, 0))
        return {"toughness": toughness, "armor": armor}

    def clean_damage(self) -> Damage | None:
        return self.cleaned_data["damage"] and without_strength(self.cleaned_data["damage"])

    def _bought(self) -> dict[str, Any]:
        """A benny that bought better damage is not lost to the correction."""
        rerolled = dict(self.roll.detail.get("rerolled", {}))
        for index in hits_in(self.roll.result):
            if (best := standing_damage(self.intent.chain, index)[0]) != self.roll:
                rerolled[str(index)] = {"damage": best.result["damage"], "raise": best.input["raise"]}
        return rerolled

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        action, input, detail = super().mended()
        defences = [self.mended_defence(index) for index in range(len(self.defences))]
        if self.defences_key in input:
            input[self.defences_key] = [old | new for old, new in zip(self.defences, defences, strict=True)]
        else:
            input |= defences[0]
        if self.cleaned_data.get("damage"):
            input["damage"] = str(self.cleaned_data["damage"])
        return action, input, detail | {"rerolled": self._bought()}


class BlastCorrection(HarmCorrection):
    defences_key = "victims"


class AttackCorrection(HarmCorrection, TraitCorrection):
    defences_key = "targets"

    def prepare(self) -> None:
        super().prepare()
        self.drop("target")

    def add_fields(self, index: int, defence: dict[str, Any], whose: str) -> None:
        label = f"{_('Difficulty')}{whose}"
        self.fields[f"difficulty_{index}"] = difficulty_field(label=label, initial=defence["difficulty"])
        super().add_fields(index, defence, whose)

    def mended_defence(self, index: int) -> dict[str, Any]:
        return super().mended_defence(index) | {"difficulty": self.cleaned_data[f"difficulty_{index}"]}
