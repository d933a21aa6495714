from games.models import LorePage
from games.models.campaigns import Mood
from operations.demo.pictures import covers, maps
from operations.demo.troupe import Troupe

PITCH = """Cádiz tiene tres mil años, y alguien los está vendiendo en ampollas. Una gota de esa sangre y sueñas en fenicio; dos, y echas a andar hacia el mar.

La Príncipe quiere saber **de quién es**, y os lo ha encargado a vosotros porque nadie os echaría de menos. Amanece a las siete y doce.

Crónica de una sola noche, en pleno Carnaval. Intriga, salitre y malas decisiones."""

CITY = """Una ciudad casi isla, con una sola puerta de tierra y demasiada luz. Caben once vampiros, y hay catorce.

| Dominio | De quién es | Qué se paga por cazar |
|---|---|---|
| El Pópulo | Doña Amalia, la Príncipe | No se caza |
| La Viña | De todos, en Carnaval | Discreción |
| Las cuevas | Los Nosferatu | Un secreto |
| El muelle | El Patrón | Lo que él diga |

# La ley de la marea

Nadie bebe en la Caleta con la marea baja. Los jóvenes creen que es por los pescadores. Los viejos saben que ||algo, bajo las rocas, nota el sabor||."""

NOTE = """*En papel de barba, con olor a azahar y a cerrado.*

> Queridos míos:
>
> Tres neonatos han entrado andando en el mar esta semana, y los tres llevaban una ampolla en el bolsillo. Las cajas salen del almacén 14.
>
> Traedme el libro de cuentas. Si encontráis un arcón, **no lo abráis**. Si lo encontráis abierto, no hace falta que volváis.
>
> A."""

SECRET = """En el arcón duerme la sire de la Príncipe, a la que ella misma estacó y embarcó en 1936. El barco nunca salió de la bahía.

* El Patrón la sacó con las redes, y la sangra sin saber quién es.
* La Levantera ha bebido tres veces y ya la obedece. Quiere sacarle la estaca.
* Anselmo selló aquel embarque. Doña Amalia cuenta con que no sobreviva a esta noche."""


def build(t: Troupe) -> None:
    t.decorate(mood=Mood.GOTHIC, cover=covers.harbour(), scene_map=maps.warehouse())
    section, audience = LorePage.Section, LorePage.Audience
    t.write_lore("Cádiz de noche", CITY, section=section.WORLD, audience=audience.MEMBERS)
    t.write_lore("El encargo de la Príncipe", NOTE, section=section.HANDOUTS, audience=audience.PLAYERS)
    t.write_lore("Quién duerme en el arcón", SECRET, section=section.WORLD, audience=audience.GM)
