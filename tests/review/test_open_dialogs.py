"""A dialog that edits saves only what its user changed."""

from rolls.models import Combatant
from tests.forms import open_form
from tests.swade.table import set_state


def opened(party, move, query=""):
    return open_form(party.gm, f"{party.move_url(move)}?{query}", "/do/")


def send_through_warning(form, **changes):
    """The same move was made meanwhile, which the dialog says before it saves."""
    assert "se acaba de hacer" in form.send(**changes).text
    return form.redrawn().send()


def test_setting_one_state_leaves_what_play_changed_meanwhile(savage):
    set_state(savage, savage.irene, bennies=2, shaken=True)
    form = opened(savage, "swade.adjust", f"speaker={savage.irene.pk}")
    savage.ana.do("swade.shrug")
    form.send(fatigue=1)
    assert savage.state(savage.irene) == {"bennies": 1, "fatigue": 1}


def test_setting_the_same_one_shows_both(savage):
    set_state(savage, savage.irene, bennies=2, shaken=True)
    form = opened(savage, "swade.adjust", f"speaker={savage.irene.pk}")
    savage.ana.do("swade.shrug")
    assert "Mientras tanto" in form.send(bennies=5).text
    assert savage.state(savage.irene) == {"bennies": 1}
    form.redrawn().send()
    assert savage.state(savage.irene) == {"bennies": 5}


def test_the_injury_that_was_ticked_is_the_one_cured(savage):
    for injury in ("arm", "leg", "groin"):
        set_state(savage, savage.irene, injury=injury)
    form = opened(savage, "swade.adjust", f"speaker={savage.irene.pk}")
    set_state(savage, savage.irene, cured=["arm.permanent.0"])
    send_through_warning(form, cured=["leg.permanent.0"])
    assert [each["injury"] for each in savage.state(savage.irene)["injuries"]] == ["groin"]


def test_changing_who_fights_keeps_someone_who_joined_meanwhile(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    form = opened(vampire, "fight")
    vampire.bruno.do("v5.attack", reason="Ayudo", targets=[vampire.villain])
    form.send(combatants=[vampire.villain])
    assert {each.speaker.name for each in Combatant.objects.all()} == {"Tomás", "Orduña"}


def test_a_house_rule_does_not_undo_another(vampire):
    form = opened(vampire, "v5.house_rules")
    vampire.gm.do("v5.house_rules", frenzy_pairs=True)
    send_through_warning(form, shared_exposure=True)
    narrator = vampire.campaign.speakers.get(kind="narrator")
    assert vampire.state(narrator) == {"frenzy_pairs": True, "shared_exposure": True}
