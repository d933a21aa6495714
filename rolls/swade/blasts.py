"""A grenade, second half: who is in the area, what each of them does, and the blast."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.swade.fields import ToughnessField
from characters.swade.profile import Profile
from games.errors import Refusal
from games.fields import SpeakersField, offer
from games.ledger.draft import Draft
from games.models import Entry, Prompt, Relation, Speaker, Visibility
from games.posting import Address
from rolls.cards import Card, Line, name_in
from rolls.forms import MoveForm
from rolls.play import Play, new_group
from rolls.registry import GROUPS, KINDS, Asked, Kind, Offer, move, prompt
from rolls.sequels import answers_in
from rolls.swade import cards
from rolls.swade.attacks import damage_offers, leave_blows
from rolls.swade.forms import DiceForm
from rolls.swade.traits import begin_roll, one_tap, purpose_form, trait_kind
from rules.swade.blast import MAX_VICTIMS

EVADING = -2


class AreaForm(MoveForm):
    submit = _("Confirm")

    victims = SpeakersField(label=_("Who is in the area"), required=False)
    toughness = ToughnessField(label=_("Toughness of those with no sheet"), required=True, initial=5)

    def prepare(self) -> None:
        offer(self.fields["victims"], [each for each in self.table.stage.cast if not each.shown.get("dead")])
        if all(character.sheet for character in self.table.cast):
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


@prompt("swade.duck", _("A grenade lands beside %(name)s"))
def duck_offers(asked: Asked) -> list[Offer]:
    fuse = asked.prompt.data["fuse"]
    evade = [one_tap("swade.evade", asked.character)] if fuse != "timed" else []
    throw_back = [one_tap("swade.hot_potato", asked.character, primary=False)] if fuse == "normal" else []
    return [*evade, *throw_back, Offer("swade.cover"), Offer("swade.brace")]


def _choices(play: Play, area: dict[str, Any]) -> dict[str, Entry]:
    """What each victim has done, as it stands after any reroll."""
    return {str(each.speaker_id): chain.standing for each, chain in answers_in(play, area["group"], "swade.duck")}


def _only_one(play: Play, kind: str, refusal: Any) -> None:
    if any(choice.kind == kind for choice in _choices(play, play.intent.terms).values()):
        raise Refusal(refusal)


@move("swade.evade", _("Evade"), form=purpose_form("agility", "swade.trait", evade=EVADING), answers=("swade.duck",))
def evade(play: Play, form: DiceForm) -> None:
    if play.intent.terms["fuse"] == "timed":
        raise Refusal(_("There is no time for that."))
    draft = begin_roll(play, form, "swade.evade")
    draft.run("swade.trait", form.roller())
    play.record(draft)


@move(
    "swade.hot_potato", _("Throw it back"), form=purpose_form("athletics", "swade.hot_potato"), answers=("swade.duck",)
)
def throw_back(play: Play, form: DiceForm) -> None:
    if play.intent.terms["fuse"] != "normal":
        raise Refusal(_("There is no time for that."))
    _only_one(play, "swade.hot_potato", _("Only one character can try to throw it back."))
    combatant = play.combatant(play.actor)
    on_hold = bool(combatant and combatant.on_hold)
    if combatant and on_hold:
        combatant.on_hold, combatant.acted = False, True
    draft = begin_roll(play, form, "swade.hot_potato")
    draft.run("swade.hot_potato", form.roller() | {"on_hold": on_hold})
    play.record(draft)


def _stop_waiting_if_returned(play: Play, entry: Entry) -> None:
    if entry.result["returned"]:
        _ready(play, Prompt.objects.get(closed_by=entry.chain_id).group)


@move("swade.cover", _("Cover it"), answers=("swade.duck",))
def cover(play: Play) -> None:
    _only_one(play, "swade.cover", _("Only one character can cover the grenade."))
    play.record(play.draft("swade.cover"))


@move("swade.brace", _("Do nothing"), answers=("swade.duck",))
def brace(play: Play) -> None:
    play.record(play.draft("swade.brace"))


def _ready(play: Play, group: str) -> None:
    """The GM sets it off, which leaves time for a benny."""
    first = play.scene.prompts.filter(group=group).select_related("opened_by").earliest("id")
    asked = play.scene.prompts.filter(kind="swade.detonate", data__group=group).exists()
    if first.opened_by and not asked and not first.opened_by.links_in.filter(relation=Relation.VOIDS).exists():
        play.ask("swade.detonate", play.narrator, for_gm=True, data=first.data, opened_by=first.opened_by)


GROUPS["grenade"] = _ready


@prompt("swade.detonate", _("The grenade is about to go off"))
def detonate_offers(asked: Asked) -> list[Offer]:
    return [Offer("swade.detonate", primary=True)]


@move("swade.detonate", _("Set it off"), answers=("swade.detonate",), gm_only=True)
def detonate(play: Play) -> None:
    area = play.intent.terms
    choices, undecided = _choices(play, area), play.scene.prompts.filter(group=area["group"], closed_at=None)
    returner = next(
        (id for id, each in choices.items() if each.kind == "swade.hot_potato" and each.result["returned"]), None
    )
    if undecided.exists() and not returner:
        raise Refusal(_("Someone in the area has yet to choose."))
    play.close(undecided, resolve=False)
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
    play.record(draft)


def _blast(play: Play, area: dict[str, Any], caught: list[str], chose: dict[str, str]) -> Draft:
    secret = any(play.character(id).secret_defences for id in caught)
    play.speak(play.narrator, Address.only() if secret else play.intent.address)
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
        toughness, armor = (
            (profile.toughness(), profile.armor()) if profile.has_sheet or not area["toughness"] else area["toughness"]
        )
        holding_it = chose.get(id) == "swade.hot_potato" or (area["fuse"] == "in_hand" and id == area["thrower"])
        victims.append(
            {
                "toughness": toughness,
                "armor": armor,
                "raise": area["raise"] or holding_it,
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
KINDS["swade.evade"] = trait_kind(
    _("Evading"),
    cards.trait_card_with(
        lambda entry: _("out of the blast") if entry.outcome == "success" else _("still in the blast")
    ),
)
KINDS["swade.hot_potato"] = trait_kind(
    _("Hot potato"),
    cards.trait_card_with(
        lambda entry: _("it is thrown back") if entry.result["returned"] else _("it goes off in the hand")
    ),
    follow=_stop_waiting_if_returned,
)
KINDS["swade.cover"] = Kind(_("Covers the grenade"))
KINDS["swade.brace"] = Kind(_("Stays where the grenade fell"))
KINDS["swade.returned"] = Kind(_("The grenade flies back"))
KINDS["swade.escaped"] = Kind(_("The grenade goes off, and catches nobody"))
KINDS["swade.blast"] = Kind(_("Blast"), cards.blast_card, settle=leave_blows, offers=damage_offers)
