"""A button says what it acts on, as far as its reader may know."""

import re

from tests.factories import FighterSheet
from tests.pages import words
from tests.swade import table as swade
from tests.v5 import helpers as v5


def labels(member, move):
    """Of the scene's buttons for this move. One may be in several places."""
    buttons = re.findall(rf'(?s)(?:action|href)="[^"]*/do/{re.escape(move)}/[^>]*>(.*?)</(?:form|a)>', member.page())
    return list(dict.fromkeys(map(words, buttons)))


def test_a_damage_reroll_names_its_victim_and_the_shot_if_there_were_two(savage, dice):
    swade.set_state(savage, savage.irene, bennies=1)
    guard = swade.extra(savage, "Guardia 2")
    dice(5, 5, 5, 1, *[1] * 6)
    swade.attack(savage.ana, savage.villain, swade.GUN, rate_of_fire=3, target_2=guard)
    assert labels(savage.ana, "swade.reroll") == ["Repetir el ataque · 1 beni"]
    assert labels(savage.ana, "swade.reroll_damage") == [
        "Repetir el daño a Orduña (disparo 1) · 1 beni",
        "Repetir el daño a Guardia 2 · 1 beni",
        "Repetir el daño a Orduña (disparo 3) · 1 beni",
    ]


def test_with_no_target_it_goes_by_the_shot(forum, dice):
    swade.set_state(forum, forum.irene, bennies=1)
    dice(2, 5, 5, 1, 1)
    forum.ana.do("swade.attack", reason="Ráfaga", die="d8", rate_of_fire=3, damage="d6")
    assert labels(forum.ana, "swade.reroll_damage") == [f"Repetir el daño del disparo {n} · 1 beni" for n in (2, 3)]


def test_only_the_gm_is_told_whom_a_blind_attack_hit(savage, dice):
    swade.set_state(savage, savage.irene, bennies=1)
    dice(6, 1, 3, 2)
    roll = swade.attack(savage.ana, savage.npc("Sombra", sheet=FighterSheet(), secret_defences=True))
    savage.gm.answer("blind", "apply")
    assert labels(savage.gm, "swade.offer_damage") == ["Ofrecer repetir el daño a Sombra"]
    savage.gm.do("swade.offer_damage", roll=roll)
    assert labels(savage.ana, "swade.reroll_damage") == ["Repetir el daño · 1 beni"]


def test_willpower_names_its_pool_unless_it_was_rolled_blind(vampire, dice):
    for pool, name in {"Fuerza + Pelea": "Fuerza + Pelea", "4": "la reserva de 4"}.items():
        dice(*v5.hits(1))
        vampire.ana.do("v5.pool", reason="Empujo", pool=pool)
        expected = [f"Repetir fallos de {name} · 1 FV", f"Elegir dados de {name} · 1 FV"]
        assert labels(vampire.ana, "v5.willpower") == expected
    dice(*v5.hits(1))
    vampire.gm.do("v5.pool", speaker=vampire.tomas, reason="¿Lo nota?", pool="Fuerza + Pelea", visibility="blind")
    vampire.gm.answer("blind", "offer_reroll")
    assert labels(vampire.bruno, "v5.willpower") == ["Repetir los fallos · 1 FV"]


def test_each_part_of_a_split_pool_goes_by_its_opponent(vampire, dice):
    dice(*v5.hits(0, of=6))
    v5.attack(vampire.ana, vampire.villain, vampire.tomas, pool=6, hunger=0, stands=False)
    dice(*v5.hits(1), *v5.hits(1))
    v5.defend(vampire.gm)
    v5.defend(vampire.bruno)
    rerolls = {label for label in labels(vampire.ana, "v5.willpower") if label.startswith("Repetir")}
    assert rerolls == {"Repetir fallos contra Orduña · 1 FV", "Repetir fallos contra Tomás · 1 FV"}
