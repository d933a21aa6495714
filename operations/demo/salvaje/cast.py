from dataclasses import dataclass

from characters.models import Character
from characters.services import create_character, create_npcs
from characters.swade.sheet import Sheet, Weapon
from operations.demo.pictures import portraits
from operations.demo.pictures.portraits import Portrait
from operations.demo.troupe import Troupe

SABRE = Weapon(name="Sable", damage="str+d6")
PICK = Weapon(name="Pico", damage="str+d8")
CHAIN = Weapon(name="Cadena", damage="str+d4")
REVOLVER = Weapon(name="Revólver", skill="shooting", damage="2d6+1", range="12/24/48", ap=1)
SOLDIER = "agility d6 spirit d6 strength d6 vigor d6 fighting d6 shooting d6 notice d6"


@dataclass
class Cast:
    irene: Character
    tomas: Character
    sergeant: Character
    foreman: Character
    guards: list[Character]


def create_cast(t: Troupe) -> Cast:
    irene = create_character(
        seat=t.players["ana"],
        name="Irene Salas",
        description="Maestra de esgrima en León. Su hermano Mateo bajó en el último turno, y ella no se ha puesto de luto.",
        gear="El sable de su padre, la carta de Mateo y un billete de vuelta para dos.",
        sheet=_sheet(
            "agility d8 smarts d6 spirit d8 strength d6 vigor d6 fighting d8 shooting d6 athletics d6 notice d6 stealth d6 healing d6",
            SABRE,
            REVOLVER,
            edges="Primer golpe",
            hindrances="Leal",
        ),
    )
    tomas = create_character(
        seat=t.players["bruno"],
        name="Tomás Lago",
        description="Barrenero. Lo despidieron la víspera del derrumbe por preguntar para qué era tanta dinamita.",
        gear="Chaquetón de cuero, petaca de orujo y los cartuchos que no devolvió.",
        sheet=_sheet(
            "agility d6 smarts d6 spirit d6 strength d8 vigor d8 fighting d8 athletics d8 notice d6 repair d8 taunt d6",
            PICK,
            armor={"torso": 1},
            hindrances="Impulsivo",
        ),
    )
    sergeant = create_character(
        seat=t.gm,
        name="Sargento Orduña",
        description="Veinte años de uniforme y nueve días sin afeitarse.",
        npc=True,
        scenes=[t.scene],
        sheet=_sheet(f"{SOLDIER} fighting d8 vigor d8", SABRE),
    )
    foreman = create_character(
        seat=t.gm,
        name="Capataz Braña",
        description="El único que subió. Desde entonces nadie lo ha visto comer.",
        npc=True,
        sheet=_sheet(f"{SOLDIER} strength d8 vigor d12", CHAIN),
    )
    guards = create_npcs(
        seat=t.gm, name="Guardia", count=2, scenes=[t.scene], sheet=_sheet(SOLDIER, REVOLVER, wild_card=False)
    )
    cast = Cast(irene, tomas, sergeant, foreman, guards)
    _portray(t, cast)
    return cast


def _portray(t: Troupe, cast: Cast) -> None:
    irene = [portraits.bun, portraits.parted_hair, portraits.neckerchief]
    t.portray(cast.irene, Portrait("#3f7370", "#e8b894", "#38211a", "#26303f", irene))
    t.portray(cast.tomas, Portrait("#c07f35", "#d9a077", "#6b3a1e", "#4d3526", [portraits.beard, portraits.beret]))
    sergeant = [portraits.moustache, portraits.peaked_cap]
    t.portray(cast.sergeant, Portrait("#94584a", "#dfac8a", "#5e5852", "#25365a", sergeant))
    t.portray(cast.foreman, Portrait("#55484f", "#bdb8ac", "#2a2526", "#3a3230", [portraits.hat]))
    for guard in cast.guards:
        t.portray(guard, Portrait("#7c8471", "#d6a480", "#33261f", "#3b4a63", [portraits.peaked_cap]))


def _sheet(traits: str, *weapons: Weapon, **rest: object) -> Sheet:
    words = traits.split()
    dice = Sheet().traits | dict(zip(words[::2], words[1::2], strict=True))
    return Sheet.model_validate({"traits": dice, "weapons": weapons, **rest})
