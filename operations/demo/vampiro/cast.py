from dataclasses import dataclass

from characters.models import Character
from characters.services import create_character
from characters.v5.sheet import Sheet, Weapon
from operations.demo.pictures import portraits
from operations.demo.pictures.portraits import Portrait
from operations.demo.troupe import Troupe

PISTOL = Weapon(name="Astra del nueve largo", way="firearm", damage=3, type="bullet")
BOATHOOK = Weapon(name="Bichero", damage=2, type="superficial")
KNIFE = Weapon(name="Cuchillo de ronqueo", damage=2)


@dataclass
class Cast:
    lucia: Character
    anselmo: Character
    skipper: Character
    smuggler: Character


def create_cast(t: Troupe) -> Cast:
    lucia = create_character(
        seat=t.players["ana"],
        name="Lucía Ferrán",
        description="Soldadora en Astilleros y sindicalista hasta una carga del 77. Sigue siendo las dos cosas, en el turno de noche.",
        gear="Cazadora de faena, una pata de cabra y el carné del sindicato, al corriente de pago.",
        sheet=_sheet(
            "strength 4 stamina 3 resolve 3 brawl 4 athletics 3 intimidation 3 awareness 2 larceny 1 craft 3 streetwise 2",
            clan="Brujah",
            disciplines=[{"name": "Potencia", "dots": 2}, {"name": "Presencia", "dots": 1}],
            specialties=[{"name": "Presas", "skill": "brawl"}],
        ),
    )
    anselmo = create_character(
        seat=t.players["bruno"],
        name="Anselmo Rey",
        description="Archivero de Aduanas desde 1931. Nadie ha tramitado su baja, y él no piensa recordárselo.",
        gear="Gabardina, lupa y un tampón de «Recibido».",
        sheet=_sheet(
            "intelligence 4 wits 3 composure 3 investigation 4 awareness 3 larceny 3 firearms 2 stealth 2 academics 3",
            clan="Nosferatu",
            disciplines=[{"name": "Ofuscación", "dots": 2}, {"name": "Animalismo", "dots": 1}],
            weapons=[PISTOL],
        ),
    )
    skipper = create_character(
        seat=t.gm,
        name="El Patrón",
        description="Cobra por todo lo que entra en el muelle, vivo o no.",
        npc=True,
        sheet=Sheet(pools={"physical": 4, "social": 3, "mental": 2}, health=5, willpower=2, weapons=[BOATHOOK]),
    )
    # Her Awareness puts her after Anselmo and before Lucía in the order of turns.
    pools = {"physical": 6, "social": 4, "mental": 5, "awareness": 5}
    smuggler = create_character(
        seat=t.gm,
        name="La Levantera",
        description="Pilota la lancha del Patrón. Últimamente habla en sueños.",
        npc=True,
        sheet=Sheet(pools=pools, health=6, willpower=4, weapons=[KNIFE]),
    )
    cast = Cast(lucia, anselmo, skipper, smuggler)
    _portray(t, cast)
    return cast


def _portray(t: Troupe, cast: Cast) -> None:
    lucia = [portraits.parted_hair, portraits.neckerchief]
    t.portray(cast.lucia, Portrait("#8e2444", "#e6cbbd", "#1f1519", "#27344f", lucia, long_hair=True))
    anselmo = [portraits.pointed_ears, portraits.spectacles]
    t.portray(cast.anselmo, Portrait("#3b3563", "#b4bba8", "#6f7568", "#5b4e3d", anselmo))
    skipper = [portraits.beard, portraits.beret]
    t.portray(cast.skipper, Portrait("#35606b", "#d2b7a3", "#8f8c8a", "#1d2638", skipper))
    smuggler = [portraits.parted_hair]
    t.portray(cast.smuggler, Portrait("#1f4547", "#c9b2a6", "#e3dfe0", "#191720", smuggler, long_hair=True))


def _sheet(traits: str, **rest: object) -> Sheet:
    words = traits.split()
    dots = dict.fromkeys(Sheet().traits, 2) | dict(zip(words[::2], map(int, words[1::2]), strict=True))
    return Sheet.model_validate({"traits": dots, **rest})
