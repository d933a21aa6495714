"""Corrections and voids carry a roll's effects with them."""

from tests.swade.table import attack, blows, hurt, notice, set_state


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
    assert savage.gm.do("correct", roll=roll, difficulty_0=9, toughness_0=5).detail["stateless"]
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
