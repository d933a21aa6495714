"""The card of free dice."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

from games.models import Entry
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Face, Line, faces_of, joined, signed
from rolls.catalogue import details
from rules.free import FREE, FreeDie, FreeResult, Term
from rules.notation import Expression, parse_free

FAILURE = pgettext_lazy("free dice", "Failure")
FUDGE_FACES = {-1: "−", 0: "0", 1: "+"}


def dice_thrown(roll: Entry) -> Expression:
    """Without the last term, if that is the sum of its modifiers."""
    terms = parse_free(roll.input_of(FREE)["expression"]).terms
    return Expression(terms[:-1] if sum(roll.detail.modifiers.values()) else terms)


def needing(target: int, *, under: bool) -> str:
    number = {"target": str(target).replace("-", "−")}
    return _("needs %(target)s or less") % number if under else _("needs %(target)s or more") % number


@draws(details.FreeDice)
def free_card(entry: Entry) -> Card:
    result, dice, labels = entry.result_of(FREE), dice_thrown(entry), entry.words["labels"]
    name = labels.get(entry.detail.trait, "")
    card = Card(subtitle=joined(name != entry.reason and name, dice), gist=name or str(dice))
    card.lines = lines_of(result["terms"][: len(dice.terms)])
    for source, value in entry.detail.modifiers.items():
        if value:
            # A name that was typed may have been erased.
            named = "" if source == "modifier" else labels.get(source, "…")
            card.lines[-1].tags.append(f"{signed(value)} {named}".strip())
    card.lines[-1].total = result["total"]
    if "outcome" in result:
        _judge(card, result)
    else:
        card.verdict = _total_in_words(result)
    return card


def _judge(card: Card, result: FreeResult) -> None:
    card.subtitle = joined(card.subtitle, needing(result["target"], under=result["under"]))
    card.verdict, card.tone = (_("Success"), "good") if result["outcome"] == "success" else (FAILURE, "bad")
    if margin := abs(result["margin"]):
        card.lines[-1].note = _("by %(margin)d") % {"margin": margin}


def _total_in_words(result: FreeResult) -> str:
    total = result["total"]
    if not result["counts_successes"]:
        return _("Total: %d") % total
    return ngettext("%d success", "%d successes", total) % total if total > 0 else _("No successes")


def lines_of(terms: list[Term]) -> list[Line]:
    """One line for the dice and the numbers. If there are several kinds of dice, each has its own before it."""
    dice = [_line(term) for term in terms if "dice" in term]
    numbers = [signed(term["sign"] * term["number"]) for term in terms if "number" in term]
    if len(dice) > 1:
        return [*dice, Line(tags=numbers)]
    return [Line(dice[0].label, dice[0].dice, numbers)]


def _line(term: Term) -> Line:
    sign = "−" if term["sign"] < 0 else ""
    return Line(sign + term["notation"], [_faces(term, die) for die in term["dice"]], total=term["value"])


def _faces(term: Term, die: FreeDie) -> list[Face]:
    faces = faces_of(die, counted=die["success"] if ">=" in term["notation"] else die["kept"])
    if "dF" in term["notation"]:
        return [faces[0]._replace(value=FUDGE_FACES[die["total"]], label="dF")]
    return faces
