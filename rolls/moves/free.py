"""Free dice, for any campaign."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.fields import NotationField
from games.models import Entry
from rolls.cards.parts import Card, Line, faces_of, signed
from rolls.dialogs.forms import RollForm
from rolls.engine.play import Play
from rolls.registry import KINDS, Kind, move
from rules.notation import parse_free


class ExpressionField(NotationField):
    parse = staticmethod(parse_free)


class FreeForm(RollForm):
    expression = ExpressionField(
        label=_("Dice"),
        required=True,
        help_text=_("3d6+2 adds up, 2d6! aces, 4d6kh3 keeps the highest three, 7d10>=6 counts successes."),
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["expression"].widget.attrs["class"] = "wide"


@move("free", _("Free dice"), form=FreeForm)
def roll_free(play: Play, form: FreeForm) -> None:
    typed = form.cleaned_data
    draft = play.draft("free", visibility=typed["visibility"], is_roll=True, reason=typed["reason"])
    draft.run("dice.free", {"expression": str(typed["expression"])})
    play.record(draft)


def draw(entry: Entry) -> Card:
    result, lines = entry.result, []
    for term in result["terms"]:
        if "number" in term:
            lines.append(Line(tags=[signed(term["sign"] * term["number"])]))
            continue
        counting = ">=" in term["notation"]
        dice = [faces_of(die, counted=die["success" if counting else "kept"]) for die in term["dice"]]
        lines.append(Line(("−" if term["sign"] < 0 else "") + term["notation"], dice, total=term["value"]))
    total = result["total"]
    verdict = ngettext("%d success", "%d successes", total) if result["counts_successes"] else _("Total: %d")
    return Card(subtitle=entry.input["expression"], lines=lines, verdict=verdict % total)


KINDS["free"] = Kind(_("Free dice"), draw)
