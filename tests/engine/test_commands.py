"""Play from commands alone, with no form. Each goes through JSON first, as one that was stored would."""

import pytest

from characters.swade.profile import Profile
from characters.v5.pools import Pool
from games.errors import Hidden, Refusal
from games.ledger.draft import new_nonce
from rolls.catalogue.base import MOVES
from rolls.dialogs.forms import MoveForm
from rolls.engine.errors import BadCommand
from rolls.engine.intent import MoveContext
from rolls.engine.performing import perform
from rolls.swade import commands as swade
from rolls.v5 import commands as v5
from tests.factories import FighterSheet


@pytest.fixture(autouse=True)
def no_forms(monkeypatch):
    monkeypatch.setattr(MoveForm, "__init__", lambda *args: pytest.fail("A form was built."))


def play(member, command, nonce=None, **context):
    stored = MOVES[command.key()].model_validate_json(command.model_dump_json())
    post = perform(
        seat=member.seat,
        scene=member.party.scene,
        nonce=nonce or new_nonce(),
        command=stored,
        context=MoveContext(**context),
        paced=False,
    )
    return post.entries.earliest("seq")


def sword(character):
    return Profile(character).sheet.weapons[0].id


def test_an_attack_and_its_soak(savage, dice):
    guard = savage.npc("Guardia", sheet=FighterSheet(), state={"bennies": 1})
    dice(7, 1, 5, 4)
    attack = play(savage.ana, swade.Attack(reason="Estocada", weapon=sword(savage.irene), targets=[guard.pk]))
    assert (attack.input["die"], attack.input["difficulty"], attack.input["toughness"]) == ("d8", 6, 5)
    [blow] = savage.gm.awaited("swade.blow")
    dice(5, 1)
    soak = play(savage.gm, swade.Soak(), prompt=blow.id)
    assert (soak.input["die"], soak.outcome) == ("d6", "success")
    assert savage.state(guard) == {}


def test_a_vampire_attack_and_its_answer(vampire, dice):
    dice(6, 7, 8, 2)
    play(vampire.ana, v5.Attack(targets=[vampire.villain.pk], weapon="sword", stands=True))
    [prompt] = vampire.gm.awaited("v5.defend")
    dice(6, 2, 2, 2)
    answer = play(vampire.gm, v5.Defend(stands=True), prompt=prompt.id)
    assert answer.data["detail"]["pool"] == {"traits": ["dexterity", "athletics"], "flat": 0}
    clash = vampire.campaign.entries.get(kind="v5.clash")
    assert (clash.result["winner"], clash.result["a"]["successes"], clash.result["b"]["successes"]) == ("a", 3, 1)
    assert len(vampire.gm.awaited("v5.blow")) == 1


def test_secret_defences_make_a_command_blind_too(savage):
    boss = savage.npc("Jefe", sheet=FighterSheet(), secret_defences=True)
    command = swade.Attack(weapon=sword(savage.irene), targets=[boss.pk], visibility="open")
    assert play(savage.ana, command).visibility == "blind"


def test_a_command_cannot_change_what_the_gm_fixed(vampire):
    request = v5.AskForPool(reason="Alerta", asked=[vampire.irene.pk], pool=Pool(("wits", "awareness")), difficulty=3)
    play(vampire.gm, request)
    [prompt] = vampire.ana.awaited("request")
    answer = v5.RollPool(pool=Pool(flat=20), hunger=0, difficulty=1, modifier=5, visibility="private")
    roll = play(vampire.ana, answer, prompt=prompt.id)
    assert (roll.input, roll.visibility, roll.reason) == ({"pool": 4, "hunger": 1, "difficulty": 3}, "open", "Alerta")


def test_a_command_sent_twice_is_played_once(vampire):
    command, nonce = v5.RollPool(reason="Saltar", pool=Pool(flat=3)), new_nonce()
    assert play(vampire.ana, command, nonce) == play(vampire.ana, command, nonce)


@pytest.mark.parametrize(
    ("chosen", "field"),
    [
        ({"mode": "half"}, "mode"),
        ({"weapon": "sold"}, "weapon"),
        ({"specialty": "forgotten"}, "specialty"),
        ({"pool": Pool(("luck",))}, "pool"),
        ({"stance": "dodge"}, "stance"),
        ({"split": [9]}, "split"),
    ],
)
def test_the_plan_refuses_what_no_dialog_would_offer(vampire, chosen, field):
    with pytest.raises(BadCommand) as refusal:
        play(vampire.ana, v5.Attack(targets=[vampire.villain.pk], **chosen))
    assert refusal.value.field == field
    assert not vampire.campaign.entries.filter(is_roll=True).exists()


def test_a_target_must_be_in_the_scene(savage):
    elsewhere = savage.npc("Lejano", sheet=FighterSheet(), scenes=[])
    with pytest.raises(BadCommand, match="ya no se puede elegir"):
        play(savage.ana, swade.Attack(weapon=sword(savage.irene), targets=[elsewhere.pk]))


def test_the_engine_raises_its_own_errors(savage):
    with pytest.raises(Hidden):
        play(savage.ana, swade.StartSession())
    with pytest.raises(Hidden):
        play(savage.ana, v5.RollPool(pool=Pool(flat=3)))
    with pytest.raises(Refusal, match="no es tuyo"):
        play(savage.ana, swade.Trait(trait="notice"), speaker=savage.tomas.pk)
