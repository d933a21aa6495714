"""A grenade that has landed: who is in the area, and the blast."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.swade.fields import ToughnessField
from characters.swade.profile import Profile
from games.errors import Refusal
from games.fields import SpeakersField, set_speakers
from games.ledger.draft import Draft
from games.models import Entry, Prompt, Relation, Speaker, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card, Line, name_in
from rolls.dialogs.forms import MoveForm
from rolls.engine.play import Play, new_group
from rolls.registry import KINDS, Asked, Kind, Offer, move, prompt
from rolls.swade import cards
from rolls.swade.corrections import BlastCorrection
from rolls.swade.ducking import choices_in
from rolls.swade.hits import leave_blows
from rolls.swade.rerolls import damage_offers
from rules.swade.blast import MAX_VICTIMS

USUAL_TOUGHNESS = 5


class AreaForm(MoveForm):
    submit = _("Confirm")

    victims = SpeakersField(label=_("Who is in the area"), required=False)
    toughness = ToughnessField(label=_("Toughness of those with no sheet"), required=True, initial=USUAL_TOUGHNESS)

    def prepare(self) -> None:
        set_speakers(self.fields["victims"], self.table.scene_view.living)
        if all(Profile(character).toughness() for character in self.table.cast):
            self.drop("toughness")
        if not self.intent.terms["hit"]:
            self.notices.append(_("The throw missed, so you decide where it lands."))

    def clean_victims(self) -> list[Speaker]:
        victims = self.cleaned_data["victims"]
        if self.intent.terms["fuse"] == "in_hand":
            victims = list(dict.fromkeys([self.actor.speaker, *victims]))
        if len(victims) > MAX_VICTIMS:
            raise forms.ValidationError(_("The limit is %(limit)d characters in a blast.") % {"limit": MAX_VICTIMS})
        return victims


@prompt("swade.area", _("%(name)s's grenade has landed"))
def area_offers(asked: Asked) -> list[Offer]:
    return [Offer("swade.area", primary=True)]


@move("swade.area", _("Who is in the area"), form=AreaForm, answers=("swade.area",), gm_only=True)
def mark_area(play: Play, form: AreaForm) -> None:
    charge, victims = play.intent.terms, form.cleaned_data["victims"]
    draft = play.draft("swade.area", by=play.narrator, reason=play.intent.reason)
    draft.detail["victims"] = [draft.name(speaker) for speaker in victims]
    area = charge | {
        "victims": draft.detail["victims"],
        "toughness": form.cleaned_data.get("toughness"),
        "group": new_group("grenade"),
    }
    able = [each for each in victims if charge["fuse"] != "in_hand" and not each.shown.get("incapacitated")]
    for speaker in able:
        play.ask("swade.duck", play.character(speaker.id), data=area, group=area["group"])
    if victims and not able:
        play.ask("swade.detonate", play.narrator, for_gm=True, data=area)
    play.record(draft)


@prompt("swade.detonate", _("The grenade is about to go off"), dismissal="")
def detonate_offers(asked: Asked) -> list[Offer]:
    return [Offer("swade.detonate", primary=True)] if _is_ready(asked.prompt) else []


def _returner(choices: dict[str, Entry]) -> str | None:
    returned = (id for id, each in choices.items() if each.kind == "swade.hot_potato" and each.result["returned"])
    return next(returned, None)


def _is_ready(grenade: Prompt) -> bool:
    """A voided choice has to be made again, unless someone has picked it up."""
    scene, group = grenade.scene, grenade.data["group"]
    if not scene.prompts.filter(group=group, closed_at=None).exists():
        return True
    return any(choice.kind == "swade.hot_potato" for choice in choices_in(scene, group).values())


@move("swade.detonate", _("Set it off"), answers=("swade.detonate",), gm_only=True)
def detonate(play: Play) -> None:
    if not _is_ready(play.answering.prompt):
        raise Refusal(_("Someone in the area has yet to choose."))
    area = play.intent.terms
    choices = choices_in(play.scene, area["group"])
    returner = _returner(choices)
    undecided = list(play.scene.prompts.filter(group=area["group"], closed_at=None).values_list("id", flat=True))
    play.close(play.scene.prompts.filter(id__in=undecided), resolve=False)
    caught = [
        id
        for id in area["victims"]
        if not (id in choices and choices[id].kind == "swade.evade" and choices[id].outcome == "success")
    ]
    if returner:
        draft = play.draft("swade.returned", by=play.narrator, reason=play.intent.reason)
        charge = area | {"fuse": "returned", "hit": True, "raise": False, "thrower": returner, "bonus": 0}
        play.ask("swade.area", play.character(returner), for_gm=True, data=charge)
    elif caught:
        draft = _blast(play, area, caught, {id: choice.kind for id, choice in choices.items()})
    else:
        draft = play.draft("swade.escaped", by=play.narrator)
    draft.link(Relation.BUILDS_ON, *choices.values())
    outcome = play.record(draft)
    # Voiding it then asks them again.
    play.scene.prompts.filter(id__in=undecided).update(closed_by=outcome)


def _blast(play: Play, area: dict[str, Any], caught: list[str], chose: dict[str, str]) -> Draft:
    secret = any(play.character(id).secret_defences for id in caught)
    play.speak(play.narrator, Recipients.only() if secret else play.intent.recipients)
    draft = play.draft(
        "swade.blast",
        by=play.character(area["thrower"]),
        visibility=Visibility.BLIND if secret else Visibility.OPEN,
        is_roll=True,
        reason=play.intent.reason,
    )
    victims = []
    for id in caught:
        profile = Profile(play.character(id))
        toughness, armor = profile.toughness(), profile.armor()
        if not toughness:
            toughness, armor = area["toughness"] or (USUAL_TOUGHNESS, 0)
        point_blank = chose.get(id) == "swade.hot_potato" or area["fuse"] == "in_hand"
        victims.append(
            {
                "toughness": toughness,
                "armor": armor,
                "raise": area["raise"] or point_blank,
                "covers": chose.get(id) == "swade.cover",
            }
        )
    draft.detail["targets"] = [draft.name(play.character(id).speaker) for id in caught]
    draft.run("swade.blast", {key: area[key] for key in ("damage", "bonus", "ap")} | {"victims": victims})
    return draft


def area_card(entry: Entry) -> Card:
    victims = [name_in(entry, id) for id in entry.detail["victims"]]
    return Card(
        lines=[Line(_("In the area"), tags=victims)] if victims else [],
        verdict="" if victims else _("Nobody is in the area"),
    )


KINDS["swade.area"] = Kind(_("The grenade lands"), area_card)
KINDS["swade.returned"] = Kind(_("The grenade flies back"))
KINDS["swade.escaped"] = Kind(_("The grenade goes off, and catches nobody"))
KINDS["swade.blast"] = Kind(
    _("Blast"), cards.blast_card, settle=leave_blows, offers=damage_offers, correction=BlastCorrection
)
