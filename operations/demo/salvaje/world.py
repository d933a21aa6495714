from games.models import LorePage
from games.models.campaigns import Mood
from operations.demo.pictures import covers, maps
from operations.demo.troupe import Troupe

PITCH = """Montes de León, 1893. Hace nueve días que la Compañía tapió el pozo Esperanza con cuarenta hombres dentro. Dijo que fue un derrumbe, pagó cuarenta misas y puso guardias en el puente.

Pero quien pega el oído a los raíles, de madrugada, **todavía oye picar**.

Una aventura de pólvora, carbón y cosas que no debieron despertarse. Un mensaje al día; quien falte, que avise."""

VALLEY = """Ochocientas almas, una iglesia y un solo patrón. En Valdemora son de la Compañía las casas, el economato y hasta la hora: el reloj de la torre se atrasa diez minutos al acabar cada turno.

# A quién conviene conocer

| Quién | Qué es | Qué se dice |
|---|---|---|
| Don Leandro Uría | El ingeniero | No duerme desde el derrumbe |
| Sargento Orduña | Jefe de los guardias | Bebe más que antes |
| Braña | El capataz | Bajó con los cuarenta y subió solo |
| La tía Sabina | Lampistera | Sigue llenando cuarenta lámparas |

# Lo que nadie cuenta en voz alta

Cada mañana, las lámparas de la tía Sabina ||amanecen vacías, y todavía calientes||."""

LETTER = """*Llegó dos días después del funeral, sin sello.*

> Irene:
>
> Hemos dado con una galería que no abrió nadie del pueblo. Está entibada con una madera que no conozco, y el aire sale caliente. Don Leandro paga el doble a quien baje y calle.
>
> Si un día te dicen que ha habido un derrumbe, no te pongas de luto. Ven al puente y escucha. Tres golpes y uno, como en el tabique de casa.
>
> Tu hermano, Mateo"""

SECRET = """No hubo derrumbe. Uría mandó volar la entrada cuando vio lo que había en la séptima galería.

* Quedan **treinta y un** mineros vivos. Mateo los mantiene juntos y lejos del calor.
* Orduña firmó el parte la víspera. Si sobrevive, confesará.
* Lo que subió en la jaula tiene la cara de Braña, pero no respira.
* El respiradero del hayedo sigue abierto. Sólo lo sabe la tía Sabina."""


def build(t: Troupe) -> None:
    t.decorate(mood=Mood.FRONTIER, cover=covers.iron_bridge(), scene_map=maps.gorge())
    section, audience = LorePage.Section, LorePage.Audience
    t.write_lore("Valdemora y su gente", VALLEY, section=section.WORLD, audience=audience.MEMBERS)
    t.write_lore("La carta de Mateo", LETTER, section=section.HANDOUTS, audience=audience.PLAYERS)
    t.write_lore("Lo que hay en la séptima galería", SECRET, section=section.WORLD, audience=audience.GM)
