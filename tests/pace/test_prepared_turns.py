import pytest
from bs4 import BeautifulSoup

from characters.services import create_character, edit_page
from games.ledger.draft import new_nonce
from games.models import Post
from games.services import seating
from games.services.casting import save_scene
from operations.deletion.accounts import delete_account
from rolls.models import Combatant, PreparedMove, PreparedTurn
from rolls.pace import fallbacks
from tests.forms import open_form
from tests.pace.table import MISS, WOUND, answer, awaited, mark, order, play, prepare, since, strike, with_story, work
from tests.pages import dialog, words
from tests.scene.reading import shape, soup, text
from tests.swade.table import SWORD, extra, picking, rewrite, set_state, start_fight, weapon, whose_turn
from tests.v5.helpers import hits

STORY = "Salto desde la vagoneta."


def reach_tomas(fight):
    answer(fight.ana, "turn", "end_turn")
    answer(fight.gm, "turn", "end_turn")


@pytest.fixture
def fight(savage, dice):
    """Irene, then Orduña, then Tomás, in a fight that does not deal itself."""
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"}, gm_deals=True)
    return savage


@pytest.fixture
def ambush(savage, dice):
    """Irene, then three guards, then Tomás."""
    savage.guards = [extra(savage, f"Guardia {number}") for number in (1, 2, 3)]
    cards = {savage.irene: "AS", savage.tomas: "2C", **dict(zip(savage.guards, ["9H", None, None], strict=True))}
    start_fight(savage, dice, cards, squads=True, gm_deals=True)
    return savage


def stories():
    return list(Post.objects.exclude(story="").values_list("story", flat=True))


@pytest.mark.parametrize(("move", "is_left_ready"), [("swade.attack", True), ("swade.trait", False), ("free", False)])
def test_out_of_turn_only_an_action_is_left_ready_by_default(fight, move, is_left_ready):
    first = BeautifulSoup(dialog(fight.bruno, move).text, "html.parser").select_one("footer button")
    assert (first.get("name") == "prepare") is is_left_ready


def test_the_tracker_tells_me_that_it_is_my_turn(fight):
    assert "te toca" in text(soup(fight.ana).select_one("#tracker"))
    assert "le toca" in text(soup(fight.bruno).select_one("#tracker"))


def test_a_target_menu_starts_with_the_other_side(fight):
    menu = BeautifulSoup(dialog(fight.ana, "swade.attack").text, "html.parser").select("[name=target] option")
    assert [text(each) for each in menu] == ["—", "Orduña", "Tomás"]


def test_ahead_of_the_turn_the_dialog_leaves_the_roll_ready(fight):
    assert "Dejarla lista para mi turno" in dialog(fight.bruno, "swade.attack").text
    assert "Dejarla lista" not in dialog(fight.ana, "swade.attack").text
    assert "Dejarla lista" not in dialog(fight.gm, "swade.attack", speaker=fight.tomas).text


def test_the_text_is_within_reach_where_its_author_can_no_longer_write(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    fight.gm.write("Tomás cae por el pozo.")
    save_scene(seat=fight.gm.seat, scene=fight.scene, cast=[fight.irene.speaker, fight.villain.speaker])
    page = soup(fight.bruno)
    assert page.select_one("#read-only")
    assert STORY in fight.bruno.page(page.select_one(".prepared a")["href"])
    assert STORY not in fight.ana.page()


def test_after_a_hand_over_the_text_is_on_its_authors_front_page(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    assert STORY not in fight.bruno.page(fight.url)
    edit_page(seat=fight.gm.seat, character=fight.tomas, player=fight.ana.seat)
    assert [STORY in member.page(fight.url) for member in (fight.bruno, fight.ana, fight.gm)] == [True, False, False]


def test_the_next_of_several_declared_actions_is_added_to_those_prepared(fight):
    def is_added():
        return "adding" in open_form(fight.bruno, fight.move_url("swade.attack")).fields

    prepare(fight.bruno, fight.villain)
    assert not is_added()
    prepare(fight.bruno, fight.villain, ticked=["actions_2"])
    assert is_added()
    prepare(fight.bruno, fight.villain, ticked=["actions_2"], adding=True)
    assert (is_added(), PreparedMove.objects.count()) == (False, 2)


@pytest.mark.parametrize("place", [0, 1])
def test_changing_one_of_several_rolls_leaves_the_others(fight, place):
    prepare(fight.bruno, fight.villain, reason="Uno", ticked=["actions_2"])
    prepare(fight.bruno, fight.villain, reason="Dos", ticked=["actions_2"], adding=True)
    links = soup(fight.bruno, PreparedTurn.objects.get().get_absolute_url()).select(".prepared-moves a")
    open_form(fight.bruno, links[place]["href"], "/do/").send(reason="Otro", prepare="on")
    reasons = ["Uno", "Dos"]
    reasons[place] = "Otro"
    assert [move.command["reason"] for move in PreparedMove.objects.all()] == reasons


def changing(member):
    [link] = soup(member, PreparedTurn.objects.get().get_absolute_url()).select(".prepared-moves a")
    return link["href"]


def test_a_roll_that_is_gone_is_not_changed(fight):
    prepare(fight.bruno, fight.villain, reason="Uno")
    stale = open_form(fight.bruno, changing(fight.bruno), "/do/")
    prepare(fight.bruno, fight.villain, reason="Dos")
    assert "ya se ha jugado o retirado" in stale.send(reason="Otro", prepare="on").text
    assert [move.command["reason"] for move in PreparedMove.objects.all()] == ["Dos"]


def test_a_roll_can_be_changed_while_its_turn_is_held(fight, dice):
    prepare(fight.gm, fight.tomas, by=fight.villain)
    dice(*WOUND)
    strike(fight.ana, fight.villain, visibility="blind")
    assert whose_turn(fight) == ["Orduña"]
    assert "Dejarla lista para mi turno" in fight.gm.page(changing(fight.gm))


@pytest.mark.parametrize("story", [STORY, ""])
def test_changing_the_roll_of_a_turn_that_failed_plays_it(ambush, dice, story):
    prepare(ambush.bruno, ambush.guards[0], story=story, fallback=fallbacks.NOBODY)
    set_state(ambush, ambush.guards[0], dead=True)
    while whose_turn(ambush) != ["Tomás"]:
        answer(ambush.ana if ambush.ana.awaited("turn") else ambush.gm, "turn", "end_turn")
    assert PreparedMove.objects.get().problem
    dice(*MISS)
    open_form(ambush.bruno, changing(ambush.bruno), "/do/").send(target=ambush.guards[1], prepare="on")
    assert ambush.campaign.entries.get(kind="swade.attack").post.story == story
    assert not PreparedTurn.objects.exists()


def test_a_whispered_roll_says_so(fight):
    prepare(fight.bruno, fight.villain, audience="gm")
    assert "Sólo para Tomás y el director" in text(soup(fight.bruno).select_one(".prepared"))


def test_the_turn_of_someone_who_has_fallen_says_that_it_waits(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    set_state(fight, fight.tomas, dead=True)
    assert "está fuera de combate" in text(soup(fight.bruno).select_one(".prepared"))


def test_it_is_played_when_its_card_comes_up(fight, dice):
    before = mark(fight)
    prepare(fight.bruno, fight.villain, story=STORY)
    assert (since(fight, before), stories()) == ([], [])
    assert "preparado" in text(soup(fight.ana).select_one("#tracker"))
    dice(*WOUND)
    reach_tomas(fight)
    assert since(fight, before) == ["attack prepared", "wound forced"]
    roll = fight.campaign.entries.get(kind="swade.attack")
    assert (roll.post.story, roll.seat, roll.data["detail"]["conditions"]) == (STORY, fight.bruno.seat, [])
    assert (whose_turn(fight), PreparedTurn.objects.count()) == ([], 0)


def test_its_numbers_are_read_afresh_but_what_was_typed_stays(fight, dice):
    prepare(fight.bruno, fight.villain, die="d8", damage="3d4")
    rewrite(fight, fight.tomas, traits={"fighting": "d12"})
    rewrite(fight, fight.villain, parry=9)
    set_state(fight, fight.tomas, wounds=1)
    dice(*MISS)
    reach_tomas(fight)
    given = fight.campaign.entries.get(kind="swade.attack").input
    assert (given["die"], given["damage"], given["difficulty"], given["wounds"]) == ("d12", "3d4", 9, 1)


def test_preparing_again_replaces_the_roll_and_keeps_the_text(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    prepare(fight.bruno, fight.irene, story="Y grito.", reason="Traición")
    assert PreparedTurn.objects.get().story == f"{STORY}\n\nY grito."
    assert PreparedMove.objects.get().command["reason"] == "Traición"


def test_several_rolls_join_one_text(fight, dice):
    play(fight.bruno, "swade.trait", reason="Salto", trait="athletics", wild=True, prepare=True)
    prepare(fight.bruno, fight.villain, story=STORY, adding=True)
    dice(5, 1, *MISS)
    reach_tomas(fight)
    assert shape(fight.ana)[-1] == "post card card"


@pytest.mark.parametrize(("move", "fields"), [("narrate", {}), ("free", {"reason": "Suerte", "expression": "d6"})])
def test_a_turn_with_no_attack_ends_too(fight, move, fields):
    play(fight.bruno, move, prepare=True, **fields, **with_story(fight.tomas, STORY))
    reach_tomas(fight)
    assert (stories(), whose_turn(fight)) == ([STORY], [])


def test_sent_twice_it_is_prepared_once(fight):
    fields = {"nonce": new_nonce(), **with_story(fight.tomas, STORY)}
    for _ in range(2):
        prepare(fight.bruno, fight.villain, **fields)
    assert PreparedTurn.objects.get().story == STORY


def test_one_prepared_just_as_the_turn_came_is_played_at_once(fight, dice):
    seen = mark(fight)
    reach_tomas(fight)
    dice(*MISS)
    prepare(fight.bruno, fight.villain, story=STORY, seen=seen)
    assert stories() == [STORY]


@pytest.mark.parametrize(
    ("fallback", "target"), [("", "Guardia 2"), ("band:Guardia", "Guardia 2"), ("even_so", "Guardia 1")]
)
def test_a_fallen_target_gives_way_to_the_one_that_was_named(ambush, dice, fallback, target):
    prepare(ambush.bruno, ambush.guards[0], fallback=fallback)
    dice(*WOUND)
    strike(ambush.ana, ambush.guards[0])
    dice(*MISS)
    answer(ambush.gm, "turn", "end_squad_turn")
    assert set(ambush.campaign.entries.latest("seq").names) >= {"Tomás", target}


def test_one_that_cannot_be_played_rolls_nothing_keeps_its_text_and_says_why(ambush, dice):
    prepare(ambush.bruno, ambush.guards[0], story=STORY, fallback="nobody")
    before = mark(ambush)
    set_state(ambush, ambush.guards[0], incapacitated=True)
    answer(ambush.ana, "turn", "end_turn")
    answer(ambush.gm, "turn", "end_squad_turn")
    assert (since(ambush, before), awaited(ambush.bruno)) == (["state tapped"], [("turn", "Tomás")])
    page = words(ambush.bruno.page())
    assert "Guardia 1 ha caído o se ha ido" in page
    assert STORY in page
    assert "Jugarla con mi texto preparado" in dialog(ambush.bruno, "swade.attack").text
    dice(*MISS)
    prepare(ambush.bruno, ambush.guards[1])
    assert stories() == [STORY]


def test_someone_who_stays_shaken_keeps_it_for_the_next_round(fight, dice):
    prepare(fight.bruno, fight.villain, story=STORY)
    set_state(fight, fight.tomas, shaken=True)
    dice(*MISS)
    reach_tomas(fight)
    assert (stories(), whose_turn(fight)) == ([], [])
    dice(*picking("3C", "4C", "KS", dealt=["AS", "2C", "9H"]), 5, 1, *MISS)
    answer(fight.gm, "round", "next_round")
    assert stories() == [STORY]


def test_a_doomed_npc_is_not_shot_again(savage, dice):
    guards = [extra(savage, f"Guardia {number}") for number in (1, 2)]
    cards = {savage.irene: "AS", savage.tomas: "KS", guards[0]: "2C", guards[1]: None}
    start_fight(savage, dice, cards, squads=True, free_order=True)
    set_state(savage, savage.irene, bennies=1)
    dice(*WOUND)
    strike(savage.ana, guards[0], on_miss="")
    prepare(savage.bruno, guards[0])
    dice(*MISS)
    answer(savage.ana, "swade.stand", "swade.stand")
    assert "Guardia 2" in savage.campaign.entries.latest("seq").names


def test_its_text_is_changed_posted_or_withdrawn_on_its_page(fight):
    prepare(fight.bruno, fight.villain, story=STORY, reason="Sablazo")
    url = PreparedTurn.objects.get().get_absolute_url()
    again = soup(fight.bruno, url).select_one(".prepared-moves a")["href"]
    assert open_form(fight.bruno, again, "do/").fields["reason"] == "Sablazo"
    open_form(fight.bruno, url, "prepared/").send(story="Mejor así", then="withdraw")
    assert (PreparedTurn.objects.get().story, PreparedMove.objects.count()) == ("Mejor así", 0)
    open_form(fight.bruno, url, "prepared/").send(then="post")
    assert (stories(), PreparedTurn.objects.count()) == (["Mejor así"], 0)


def test_an_edit_that_comes_too_late_is_given_back(fight, dice):
    prepare(fight.bruno, fight.villain, story=STORY)
    form = open_form(fight.bruno, PreparedTurn.objects.get().get_absolute_url(), "prepared/")
    dice(*MISS)
    reach_tomas(fight)
    late = "Un texto mucho mejor, que no puede perderse por llegar tarde al turno."
    response = form.send(story=late)
    assert (response.status_code, late in response.text) == (409, True)


def test_its_text_outlasts_the_fight_and_is_not_played_in_the_next(fight, dice):
    prepare(fight.bruno, fight.villain, story=STORY)
    play(fight.gm, "end_fight")
    start_fight(fight, dice, {fight.tomas: "AS", fight.villain: "2C"})
    work()
    assert stories() == []
    assert "El combate terminó antes" in fight.bruno.page()


def test_it_does_not_pass_to_the_next_player(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    edit_page(seat=fight.gm.seat, character=fight.tomas, player=fight.ana.seat)
    reach_tomas(fight)
    assert (stories(), whose_turn(fight)) == ([], ["Tomás"])
    assert STORY not in fight.ana.page()


def test_a_whisper_stays_one(fight, dice):
    prepare(fight.bruno, fight.villain, audience="gm", **with_story(fight.tomas, STORY, audience="gm"))
    dice(*MISS)
    reach_tomas(fight)
    assert STORY in fight.gm.page()
    assert shape(fight.ana) == ["divider line"]


def test_it_goes_with_its_authors_account(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    delete_account(user=fight.bruno.user)
    assert not PreparedTurn.objects.exists()


def test_the_gm_does_not_prepare_for_a_player(fight):
    fields = {"speaker": fight.tomas, "reason": "x", "weapon": weapon(fight.tomas, SWORD), "prepare": True}
    assert fight.gm.send("swade.attack", headers={"HX-Request": "true"}, **fields).status_code == 409


# Groups


def band_dialog(party):
    return open_form(party.gm, f"{party.move_url('band_attack')}?speaker={party.guards[0].pk}", "band_attack")


def targets_of(party):
    attacks = party.campaign.entries.filter(kind="swade.attack").order_by("seq")
    return [party.campaign.speakers.get(pk=each.data["detail"]["targets"][0]).name for each in attacks]


def test_a_group_attacks_in_one_dialog_and_one_post(ambush, dice):
    answer(ambush.ana, "turn", "end_turn")
    dice(2, 2, 2)
    band_dialog(ambush).send(**with_story(ambush.guards[0], "¡A ellos!"))
    assert targets_of(ambush) == ["Irene", "Tomás", "Irene"]
    assert (shape(ambush.ana)[1:], whose_turn(ambush)) == (["post card card card"], ["Tomás"])


def test_a_group_is_prepared_ahead_and_its_text_goes_with_whoever_acts(ambush, dice):
    band_dialog(ambush).send(**{f"target_{ambush.guards[2].pk}": ""}, **with_story(ambush.guards[0], "¡A ellos!"))
    assert "preparado" not in text(soup(ambush.ana).select_one("#tracker"))
    set_state(ambush, ambush.guards[0], shaken=True)
    dice(2, 2)
    answer(ambush.ana, "turn", "end_turn")
    assert (targets_of(ambush), stories(), whose_turn(ambush)) == (["Tomás"], ["¡A ellos!"], ["Tomás"])


def test_a_second_dialog_for_the_same_turn_does_not_prepare_the_next(ambush, dice):
    answer(ambush.ana, "turn", "end_turn")
    first, second = band_dialog(ambush), band_dialog(ambush)
    dice(2, 2, 2)
    first.send()
    assert second.send().status_code == 422
    assert not PreparedMove.objects.exists()


# Vampire


def test_a_prepared_attack_is_sealed_like_any_other(vampire, dice):
    rewrite(vampire, vampire.villain, traits=vampire.villain.sheet["traits"] | {"awareness": 5})
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas, vampire.villain])
    play(vampire.ana, "v5.attack", reason="Zarpazo", targets=[vampire.villain], prepare=True)
    dice(*hits(2))
    answer(vampire.gm, "turn", "end_turn")
    roll = vampire.campaign.entries.get(kind="v5.challenge")
    assert (roll.visibility, roll.detail.automatic) == ("sealed", "prepared")
    assert "Zarpazo" not in vampire.bruno.page()


# Where it meets the rest


@pytest.mark.parametrize("faces", [MISS, WOUND])
def test_it_waits_for_a_blind_attack_whether_or_not_that_hit(fight, dice, faces):
    prepare(fight.gm, fight.tomas, by=fight.villain)
    dice(*faces)
    strike(fight.ana, fight.villain, visibility="blind")
    assert (awaited(fight.gm), PreparedMove.objects.count()) == ([("blind", "Irene")], 1)


def test_it_waits_for_a_grenade(fight, dice):
    prepare(fight.gm, fight.tomas, by=fight.villain)
    dice(5, 1)
    play(fight.ana, "swade.grenade", reason="Granada", damage="3d6")
    assert (awaited(fight.gm), PreparedMove.objects.count()) == ([("area", "Irene")], 1)


def test_it_waits_for_an_exchange_that_its_character_is_in(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    Combatant.objects.filter(speaker=vampire.irene.pk).update(rank=9)
    order(vampire.gm, vampire.villain, usual="")
    dice(*hits(1), *hits(2))
    vampire.ana.do("v5.attack", reason="Ataque", targets=[vampire.villain])
    play(vampire.gm, "v5.attack", speaker=vampire.villain, reason="Garra", targets=[vampire.irene], prepare=True)
    assert (awaited(vampire.ana), PreparedMove.objects.count()) == ([("stand", "Irene")], 1)
    # The GM has nothing to do, though the turn is an NPC's.
    assert text(soup(vampire.gm).select_one("#fight-awaits")) == "Faltan algunas respuestas."


def test_text_written_later_for_a_whispered_roll_is_whispered(fight, dice):
    prepare(fight.bruno, fight.villain, audience="gm")
    open_form(fight.bruno, PreparedTurn.objects.get().get_absolute_url(), "prepared/").send(story=STORY)
    assert "Sólo para" in text(soup(fight.bruno).select_one(".prepared"))
    dice(*MISS)
    reach_tomas(fight)
    assert (STORY in fight.gm.page(), STORY in fight.ana.page()) == (True, False)


def test_text_is_not_posted_in_a_voice_that_has_changed_hands(fight):
    other = create_character(seat=fight.bruno.seat, name="Sombra")
    prepare(fight.bruno, fight.villain, **with_story(other, STORY, audience="gm"))
    edit_page(seat=fight.gm.seat, character=other, player=fight.ana.seat)
    reach_tomas(fight)
    assert (stories(), PreparedTurn.objects.get().story) == ([], STORY)


def test_a_prepared_trait_roll_that_fails_can_be_rerolled(fight, dice):
    set_state(fight, fight.tomas, bennies=2)
    play(fight.bruno, "swade.trait", reason="Salto", trait="athletics", wild=True, prepare=True)
    dice(*MISS)
    reach_tomas(fight)
    assert whose_turn(fight) == ["Tomás"]
    dice(5, 1)
    play(fight.bruno, "swade.reroll", roll=fight.campaign.entries.latest("seq"))
    assert whose_turn(fight) == []


def test_an_attack_by_hand_sets_aside_the_one_that_was_prepared(fight, dice):
    prepare(fight.bruno, fight.villain, story=STORY)
    dice(*MISS)
    strike(fight.bruno, fight.villain)
    assert "a mano" in PreparedMove.objects.get().problem


def test_a_new_roll_takes_up_the_text_of_one_that_was_withdrawn(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    open_form(fight.bruno, PreparedTurn.objects.get().get_absolute_url(), "prepared/").send(then="withdraw")
    prepare(fight.bruno, fight.villain)
    assert PreparedMove.objects.get().turn.story == STORY


def test_the_gm_is_told_of_a_leavers_turn_and_may_discard_it(fight):
    prepare(fight.bruno, fight.villain, story=STORY)
    seating.close_seat(seat=fight.bruno.seat, member=fight.bruno.seat)
    assert "No se ha jugado" in fight.gm.page()
    open_form(fight.gm, PreparedTurn.objects.get().get_absolute_url(), "prepared/").send(discard="")
    assert not PreparedTurn.objects.exists()


def test_a_group_does_not_guess_the_defences_of_someone_with_no_sheet(ambush):
    stranger = ambush.npc("Forastero")
    assert band_dialog(ambush).send(**{f"target_{ambush.guards[0].pk}": stranger.pk}).status_code == 422
    assert not PreparedMove.objects.exists()
