from collections.abc import Mapping
from typing import Any

from accounts.models import User
from characters.models import Character
from characters.services import create_character, create_npcs
from characters.swade.sheet import Sheet, Weapon
from games.services.posting import Recipients
from operations.demo.troupe import Troupe
from rules.swade.actions import ATTACK

SLUG = "demo-salvaje"
FRONT_PAGE = """**1893.** La Compañía ha cerrado la mina de Valdemora con cuarenta hombres dentro, y jura que fue un derrumbe.

Aventura de pólvora y carbón. Un mensaje al día; quien falte, que avise."""


def _sheet(traits: str, *weapons: Weapon, **rest: object) -> Sheet:
    words = traits.split()
    return Sheet.model_validate(
        {"traits": Sheet().traits | dict(zip(words[::2], words[1::2], strict=True)), "weapons": weapons, **rest}
    )


def play(users: Mapping[str, User]) -> None:
    t = Troupe.gather(
        users,
        slug=SLUG,
        name="La mina de Valdemora",
        system="swade",
        front_page=FRONT_PAGE,
        scene="El puente de hierro",
    )
    sabre, revolver = (
        Weapon(name="Sable", damage="str+d6"),
        Weapon(name="Revólver", skill="shooting", damage="2d6+1", range="12/24/48", ap=1),
    )
    irene = create_character(
        seat=t.players["ana"],
        name="Irene Salas",
        description="Maestra de esgrima. Su hermano bajó en el último turno.",
        sheet=_sheet(
            "agility d8 smarts d6 spirit d8 strength d6 vigor d6 fighting d8 shooting d6 athletics d6 notice d6 stealth d6 healing d6",
            sabre,
            revolver,
            edges="Primer golpe",
            hindrances="Leal",
        ),
    )
    tomas = create_character(
        seat=t.players["bruno"],
        name="Tomás Lago",
        description="Barrenero despedido. Nunca sale sin un cartucho en el bolsillo.",
        sheet=_sheet(
            "agility d6 smarts d6 spirit d6 strength d8 vigor d8 fighting d6 athletics d8 notice d6 repair d8",
            Weapon(name="Pico", damage="str+d8"),
            armor={"torso": 1},
            hindrances="Impulsivo",
        ),
    )
    soldier = "agility d6 spirit d6 strength d6 vigor d6 fighting d6 shooting d6 notice d6"
    sergeant = create_character(
        seat=t.gm,
        name="Sargento Orduña",
        npc=True,
        scenes=[t.scene],
        sheet=_sheet(f"{soldier} fighting d8 vigor d8", sabre),
    )
    guards = create_npcs(
        seat=t.gm, name="Guardia", count=2, scenes=[t.scene], sheet=_sheet(soldier, revolver, wild_card=False)
    )

    t.do(None, "swade.session", reason="La noche del puente")
    t.say(
        None,
        "La niebla sube del río y se queda a vivir entre las vigas. Al otro lado, un farol: **tres hombres de la Compañía** guardan el único paso a la bocamina.",
        notes="Podéis acercaros con Sigilo, o ir de frente.",
    )
    t.say(
        None,
        "Reconoces al sargento: es quien firmó el parte del derrumbe *un día antes* de que ocurriera.",
        to=Recipients.only(irene.speaker),
    )
    t.do(irene, "swade.trait", reason="Cruzar por debajo del tablero", trait="stealth", wild="on", visibility="private")
    t.do(tomas, "swade.trait", reason="Buscar más guardias", trait="notice", wild="on", visibility="blind")
    t.answer_all({"blind": "apply"})
    t.say(
        tomas,
        "Salgo al centro del puente con las manos a la vista.\n\n—Buenas noches, Orduña. Vengo a por mi finiquito.",
    )

    t.do(
        None,
        "fight",
        combatants=[str(each.pk) for each in (irene, tomas, sergeant, *guards)],
        squads="on",
        free_order="on",
    )
    t.do(
        tomas,
        "swade.grenade",
        reason="Cartucho a la garita",
        damage="3d6",
        story="La mecha llevaba un rato encendida a mi espalda.",
    )
    if landed := t.awaited("swade.area"):
        t.answer(landed, "swade.area", victims=[str(each.pk) for each in guards])
    t.answer_all({"swade.duck": "swade.evade", "swade.detonate": "swade.detonate"})
    _take_blows(t)
    t.do(
        sergeant,
        "swade.attack",
        reason="Sablazo al barrenero",
        weapon=sabre.id,
        target=str(tomas.pk),
        wild="on",
        modifier="+2",
    )
    _take_blows(t)
    _collapse(t, tomas, irene)

    t.do(None, "next_round", skip="on")
    t.do(None, "swade.award", reason="Por no dejar atrás a Tomás", receivers=str(irene.pk))
    _duel(t, irene, sergeant, sabre)
    t.do(
        None,
        "swade.request",
        reason="Algo se mueve bajo el puente",
        asked=[str(irene.pk), str(tomas.pk)],
        trait="notice",
        modifier=-2,
    )


def _collapse(t: Troupe, tomas: Character, irene: Character) -> None:
    """The dice are random, so the GM deals damage by hand to ensure a soak, an incapacitation and first aid."""
    on_tomas: dict[str, Any] = {"speaker": str(tomas.pk), "toughness": "7 (1)"}
    t.say(None, "La garita, tocada por el cartucho, cruje y se vence sobre el puente.")
    t.do(None, "swade.hurt", reason="Le alcanza una viga", damage="12", **on_tomas)
    _take_blows(t)
    t.do(None, "swade.hurt", reason="Le cae encima el tejado", damage="2d6+21", **on_tomas)
    _take_blows(t, soaking=False)
    if not t.state(tomas).get("bleeding"):
        t.do(None, "swade.adjust", speaker=str(tomas.pk), reason="Un clavo le ha abierto el muslo", bleeding="on")
    t.do(irene, "swade.stabilize", patient=str(tomas.pk), story="Aparto las tablas y aprieto con las dos manos.")
    t.do(None, "swade.heal", speaker=str(tomas.pk), reason="Aguardiente y un torniquete", healed=2)


def _duel(t: Troupe, irene: Character, sergeant: Character, sabre: Weapon) -> None:
    story = "Salto el pretil antes de que levante el farol.\n\n**—Mi hermano se llama Mateo. Apréndetelo.**"
    thrust: dict[str, Any] = {"weapon": sabre.id, "target": str(sergeant.pk), "wild": "on"}
    roll = t.do(irene, "swade.attack", reason="Estocada al sargento", story=story, **thrust)
    while roll and roll.outcome == "critical_failure":
        roll = t.do(irene, "swade.attack", reason="Recojo el sable y vuelvo a la carga", **thrust)
    assert roll
    t.do(irene, "swade.reroll_damage" if roll.result_of(ATTACK)["shots"][0]["raise"] else "swade.reroll", roll=roll.seq)


def _take_blows(t: Troupe, *, soaking: bool = True) -> None:
    while blow := t.awaited("swade.blow"):
        wounds = blow.data["damage"] >= blow.data["toughness"] + 4
        t.answer(blow, "swade.soak" if soaking and wounds and blow.speaker.is_pc else "swade.accept")
        t.answer_all({"swade.vigor": "swade.incapacitation", "death": "spare"})
