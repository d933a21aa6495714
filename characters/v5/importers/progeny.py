"""The save file of the Progeny character creator."""

from collections import Counter

from django.utils.translation import gettext as _

from characters.porting.documents import Node
from characters.porting.imported import Imported
from characters.porting.text import letters
from characters.v5.importers.transcript import VampireTranscript, discipline_name, points

# Any other key goes into the notes, so that what a later version adds is not lost.
READ = {
    *("name", "clan", "attributes", "skills", "skillspecialties", "predatortype", "disciplines", "rituals"),
    *("ceremonies", "merits", "flaws", "bloodpotency", "maxhealth", "willpower", "humanity", "ephemeral"),
    *("touchstones", "experience", "id", "version", "characterversion", "availabledisciplinenames"),
}
USUAL_HUMANITY = 7


def read(file: Node) -> Imported | None:
    if "wits" not in file["attributes"] or not ("predatorType" in file or "bloodPotency" in file):
        return None
    to = VampireTranscript("Progeny", file["name"].line, npc=False)
    to.traits(dict([*file["attributes"].items(), *file["skills"].items()]))
    to.sheet |= {"clan": file["clan"].line, "blood_potency": file["bloodPotency"].number(1)}
    predator = file["predatorType"]
    for specialty in [*file["skillSpecialties"], *predator["pickedSpecialties"]]:
        to.specialty(specialty["skill"].line, specialty["name"].line)
    _powers(to, file)
    for merit in [*file["merits"], *file["flaws"], *predator["pickedMeritsAndFlaws"]]:
        flaw = _("Flaw") if merit["type"].keyword == "flaw" else ""
        text = " · ".join(filter(None, [merit["text"].prose, merit["summary"].prose]))
        to.rated("merits", merit["name"].line, [flaw, merit["level"].line], text)
    _condition(to, file)
    _predator_type(to, predator)
    for touchstone in file["touchstones"]:
        to.write("touchstones", touchstone["name"].line, touchstone["description"].line)
        if conviction := touchstone["conviction"].line:
            to.write("convictions", touchstone["name"].line, conviction)
    for key, value in sorted(file.items(), key=lambda item: letters(item[0])):
        if letters(key) not in READ:
            to.remark(key, value)
    to.experience(earned=points(file["experience"]), spent=points(file["ephemeral.experienceSpent"]))
    if not points(file["experience"]):
        to.remark("experience", file["experience"])
    return to.finish()


def _predator_type(to: VampireTranscript, predator: Node) -> None:
    # It was only a name in the first versions.
    name = predator["name"].line if isinstance(predator.value, dict) else predator.outline()
    if name:
        to.predator_type(name)
        message = _("Progeny does not save the merits and flaws that «%(name)s» always gives. Add any to the sheet.")
        to.warn(message, name=name)


def _powers(to: VampireTranscript, file: Node) -> None:
    # The file has no ratings: each dot of a discipline bought one of its powers.
    for discipline, dots in Counter(power["discipline"].line.lower() for power in file["disciplines"]).items():
        to.discipline(discipline, dots)
    for power in [*file["disciplines"], *file["rituals"], *file["ceremonies"]]:
        kind = discipline_name(power["discipline"].line) or _("Ritual")
        text = " · ".join(filter(None, (power[key].prose for key in ("summary", "description", "dicePool"))))
        to.rated("powers", power["name"].line, [kind, power["level"].line], text)


def _condition(to: VampireTranscript, file: Node) -> None:
    now = file["ephemeral"]
    for track, boxes, damage in (("health", "maxHealth", "Damage"), ("willpower", "willpower", "WillpowerDamage")):
        marks = {kind: now[kind + damage].number() for kind in ("superficial", "aggravated")}
        to.track(track, boxes=file[boxes].number(), **marks)
    if not (humanity := file["humanity"].number()):
        to.warn(_("The file gives no Humanity, so it is %(usual)s."), usual=USUAL_HUMANITY)
    to.soul(humanity=humanity or USUAL_HUMANITY, stains=now["humanityStains"].number(), hunger=now["hunger"].number(1))
