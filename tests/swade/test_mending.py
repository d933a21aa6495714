"""Corrections and voids carry a roll's effects with them."""

from tests.pages import buttons, card, dialog, press
from tests.swade.table import attack, blows, hurt, notice, set_state, wound


def test_a_correction_keeps_the_dice_and_changes_the_outcome(savage, dice):
    dice(3, 2)
    corrected = savage.gm.do("correct", roll=notice(savage.ana), modifier=2, target=5)
    assert (corrected.result["total"], corrected.outcome) == (5, "success")


def test_a_miss_corrected_to_a_hit_draws_its_damage(savage, dice):
    dice(5, 1, 4, 4)
    savage.gm.do("correct", roll=attack(savage.ana, savage.villain), difficulty_0=5, toughness_0=5)
    assert blows(savage.gm) == [("Orduña", 8)]


def test_a_hit_corrected_to_a_miss_withdraws_its_blow(savage, dice):
    dice(6, 1, 4, 4)
    savage.gm.do("correct", roll=attack(savage.ana, savage.villain), modifier=-2, difficulty_0=6, toughness_0=5)
    assert not blows(savage.gm)


def test_damage_bought_with_a_benny_outlives_a_correction_and_a_worse_reroll(savage, dice):
    set_state(savage, savage.irene, bennies=2)
    dice(7, 1, 2, 3, 5, 5, 4, 4)
    roll = attack(savage.ana, savage.villain)
    savage.ana.do("swade.reroll_damage", roll=roll)
    savage.gm.do("correct", roll=roll, difficulty_0=6, toughness_0=4)
    assert blows(savage.gm) == [("Orduña", 10)]
    savage.ana.do("swade.reroll_damage", roll=roll)
    assert blows(savage.gm) == [("Orduña", 10)]


def test_a_corrected_soak_lands_its_blow_afresh(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    hurt(savage, savage.irene, 9)
    dice(3, 1)
    savage.gm.do("correct", roll=savage.ana.answer("swade.blow", "swade.soak"), modifier=2)
    assert savage.state(savage.irene) == {}


def test_a_correction_after_the_blow_was_taken_changes_no_state(savage, dice):
    dice(6, 1, 4, 4)
    roll = attack(savage.ana, savage.villain)
    savage.gm.answer("swade.blow", "swade.accept")
    assert savage.gm.do("correct", roll=roll, difficulty_0=9, toughness_0=5).data["detail"]["stateless"]
    assert savage.state(savage.villain) == {"shaken": True}


def test_a_voided_attack_withdraws_its_blow_and_refunds_its_bennies(savage, dice):
    set_state(savage, savage.irene, bennies=2)
    dice(2, 1, 7, 1, 3, 3, 4, 4)
    roll = attack(savage.ana, savage.villain)
    savage.ana.do("swade.reroll", roll=roll)
    savage.ana.do("swade.reroll_damage", roll=roll)
    savage.gm.do("void", roll=roll, reason="No llegaba")
    assert (blows(savage.gm), savage.state(savage.irene)) == ([], {"bennies": 2})


def test_a_voided_soak_leaves_the_blow_pending_again(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    hurt(savage, savage.irene, 13)
    dice(4, 1)
    savage.gm.do("void", roll=savage.ana.answer("swade.blow", "swade.soak"), reason="Sin querer")
    assert (blows(savage.ana), savage.state(savage.irene)) == ([("Irene", 13)], {"bennies": 1})


def test_a_fall_is_unwound_from_its_last_step_back(savage, dice):
    damage = hurt(savage, savage.irene, 21)
    landed = savage.ana.answer("swade.blow", "swade.accept")
    dice(2, 1, 5, 5)
    savage.gm.do("void", roll=savage.ana.answer("swade.vigor", "swade.incapacitation"), reason="Error")
    assert savage.ana.awaited("swade.vigor")
    for entry in (landed, damage):
        savage.gm.do("void", roll=entry, reason="Error")
    assert (savage.state(savage.irene), savage.ana.awaited()) == ({}, [])


def test_an_attacks_damage_is_corrected_over_the_same_dice(savage, dice):
    dice(6, 1, 3, 2)
    roll = attack(savage.ana, savage.tomas)
    savage.gm.do("correct", roll=roll, difficulty_0=6, toughness_0=5, damage="2d6+4")
    assert blows(savage.bruno) == [("Tomás", 9)]


def test_damage_that_a_benny_bought_is_not_corrected_away(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    dice(6, 1, 1, 2, 5, 5)
    roll = attack(savage.ana, savage.tomas)
    savage.ana.do("swade.reroll_damage", roll=roll)
    assert "damage" not in dialog(savage.gm, "correct", roll=roll.seq).context["form"].fields


def test_the_gms_own_damage_is_corrected(savage):
    savage.gm.do("correct", roll=hurt(savage, savage.irene, 12), damage=7, toughness_0=5)
    assert blows(savage.ana) == [("Irene", 7)]


def test_whoever_is_attacked_can_ask_for_a_correction_once(savage, dice):
    dice(6, 1, 3, 2)
    roll = attack(savage.gm, savage.irene, speaker=savage.villain)
    assert buttons(savage.ana, roll.get_absolute_url()) == {"appeal"}
    appeal = savage.ana.do("appeal", roll=roll, reason="Estoy a cubierto")
    assert appeal.post.speaker == savage.irene.speaker
    assert not buttons(savage.bruno, roll.get_absolute_url())
    assert savage.gm.awaited("appeal")[0].speaker == savage.irene.speaker
    savage.gm.answer("appeal", "correct", modifier=-2, difficulty_0=6, toughness_0=5)
    assert not blows(savage.ana)


def test_the_table_sees_that_a_blow_was_taken_back_but_not_what_it_did(savage):
    landing = wound(savage.ana, 9)
    assert "Anulado por el director" not in savage.bruno.page()
    savage.gm.do("void", roll=landing, reason="Llevaba chaleco")
    page = savage.bruno.page()
    assert "Anulado por el director" in page
    assert "chaleco" not in page


def test_effects_read_as_words(savage):
    assert "Irene Heridas: 0 → 1 Aturdimiento" in card(wound(savage.ana, 9))
    set_state(savage, savage.irene, injury="leg", shaken="false")
    text = card(savage.campaign.entries.latest("seq"))
    assert "Se quita: aturdimiento" in text
    assert "Lesiones: Pierna" in text


def test_a_correction_made_too_late_is_applied_once_the_blow_is_voided(savage):
    damage = hurt(savage, savage.irene, 17)
    landing = savage.ana.answer("swade.blow", "swade.accept")
    savage.gm.do("correct", roll=damage, damage=7, toughness_0=5)
    savage.gm.do("void", roll=landing, reason="Eran 7")
    assert not blows(savage.ana)
    savage.gm.answer("recorrect", "correct", damage=7, toughness_0=5)
    assert blows(savage.ana) == [("Irene", 7)]


def test_someone_elses_appeal_neither_moves_the_rollers_buttons_nor_lapses_with_a_reroll(savage, dice):
    set_state(savage, savage.irene, bennies=2)
    dice(2, 1, 3, 1, 5, 1)
    old, new = notice(savage.ana), notice(savage.ana)
    savage.bruno.do("appeal", roll=new, reason="Estaba oscuro")
    savage.bruno.do("appeal", roll=old, reason="Estaba oscuro")
    press(savage.ana, "swade.reroll", None)
    assert savage.campaign.entries.latest("seq").root == new
    assert len(savage.gm.awaited("appeal")) == 2


def test_a_blind_roll_that_the_gm_made_is_rerolled_in_a_post_that_its_player_reads(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    dice(2, 1, 3, 1)
    notice(savage.gm, speaker=savage.irene, visibility="blind")
    savage.gm.answer("blind", "offer_reroll")
    assert "Tirada a ciegas" in savage.ana.page(press(savage.ana, "swade.reroll").url)
