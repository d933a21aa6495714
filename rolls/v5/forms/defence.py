"""The dialog that answers an attack. It must tell nothing of the sealed roll."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from games.errors import Refusal
from rolls.dialogs.forms import ReasonField
from rolls.engine.turns import done
from rolls.v5.forms.contest import AnsweringForm
from rolls.v5.forms.dice import count_dice, house_rules
from rolls.v5.forms.fighter import BRAWL, FighterForm


def forced_on(defender: Character, terms: dict[str, Any]) -> str | None:
    """How an attack is met when the defender has no say."""
    if Profile(defender).is_down or terms["off_guard"]:
        return "helpless"
    return "surprised" if terms.get("surprised") else None


class DefenceForm(AnsweringForm, FighterForm):
    usual_stance = "dodge"

    reason = ReasonField(required=False)

    field_order = ["reason", "stance", "move", "weapon", "cover", "mode"]

    def prepare(self) -> None:
        if forced_on(self.actor, self.intent.terms) and not self.table.reader.is_gm:
            raise Refusal(_("%(name)s cannot defend against this attack.") % {"name": self.actor})
        super().prepare()
        if not self.table.combatant(self.actor):
            self.notices.append(_("No turns are being counted, so type −1 for each earlier defence."))
        if not self.attacks:
            self.drop("move", "weapon", "aim")

    @property
    def is_set_upon(self) -> bool:
        return not self.intent.terms["ranged"]

    @property
    def under_fire(self) -> bool:
        return self.shoots or self.intent.terms["ranged"]

    @property
    def opponents(self) -> list[Character]:
        return [self.table.character(self.intent.terms["by"])]

    def preset(self) -> Pool:
        return BRAWL if self.intent.terms["gun_in_melee"] and not self.attacks else super().preset()

    def circumstances(self) -> dict[str, Any]:
        return super().circumstances() | {
            "earlier_defences": min(30, len(done(self.table, self.actor, "defence"))),
            "both_exposed": self.may_be_spared and self.intent.terms["exposed"],
        }

    @property
    def may_be_spared(self) -> bool:
        """The −2 for no cover, if the attacker turns out to have none either."""
        return self.cleaned_data.get("cover") == "none" and house_rules(self.table).shared_exposure

    def foreseen_input(self) -> dict[str, Any]:
        # The attacker's cover is sealed with their roll.
        return self.pool_input() | {"both_exposed": False}

    def check(self) -> None:
        # As if spared, or a pool at the limit would be refused only when the attacker is in the open.
        count_dice(self.foreseen_input() | {"both_exposed": self.may_be_spared})
        super().check()

    def hints(self) -> list[str]:
        hint = _("The −2 is lifted if the attacker has no cover either")
        return super().hints() + ([str(hint)] if self.may_be_spared and not self.profile.sheet.rapid_reflexes else [])
