"""From the first post to the blast that starts the fight."""

from games.models import Entry
from operations.demo.salvaje.cast import Cast
from operations.demo.salvaje.habits import reroll_a_failure, take_blows
from operations.demo.troupe import Troupe, failed


def play(t: Troupe, cast: Cast) -> None:
    t.do(None, "swade.session", reason="La noche del puente")
    t.say(
        None,
        "La niebla sube del río Negro y se queda a vivir entre las vigas. Al otro lado hay una garita, un farol y tres hombres de la Compañía que guardan una mina en la que dicen que no queda nadie.\n\n"
        "Dan las dos en Valdemora. Cuando se apaga la campana, los raíles tiemblan bajo vuestros pies. **Tres golpes, y luego uno.**",
        notes="Tenéis el mapa en la escena y la carta de Mateo en Ambientación. Podéis cruzar con Sigilo o ir de frente.",
    )
    _sneak(t, cast)
    _parley(t, cast)
    throw = _blast(t, cast)
    _collapse(t, cast, throw)


def _sneak(t: Troupe, cast: Cast) -> None:
    crossing = t.roll(
        cast.irene,
        "swade.trait",
        story="Tres y uno. Así me daba Mateo las buenas noches a través del tabique.\n\n—Está vivo —digo, y me anudo la falda a la cintura—. Entretenlos, Tomás. Yo voy por debajo.",
        reason="Cruzar por debajo del tablero",
        trait="stealth",
        wild="on",
        visibility="private",
    )
    if failed(crossing):
        whisper = "Se te suelta un remache, que tarda una eternidad en llegar al agua. El sargento mira hacia abajo, te ve… **y no da la alarma**."
    else:
        whisper = "Llegas bajo la garita sin un ruido. Entre las tablas oyes rezar al sargento: está diciendo **cuarenta nombres**, uno detrás de otro."
    t.say(None, whisper, to=cast.irene)
    t.do(
        cast.tomas,
        "swade.trait",
        story="Cuento sombras mientras lío un cigarro. Tres junto al farol. Pero de la bocamina sale un vaho que no me gusta: en enero, una mina cerrada no echa calor.",
        reason="¿Hay alguien más?",
        trait="notice",
        wild="on",
        visibility="blind",
    )
    t.answer_all({"blind": "apply"})


def _parley(t: Troupe, cast: Cast) -> None:
    taunt = t.roll(
        cast.tomas,
        "swade.trait",
        story="Salgo al centro del puente, con una mano a la espalda.\n\n—Buenas noches, Orduña. Vengo a por mi finiquito. Y de paso, ¿cuánto paga la Compañía por velar a muertos que hacen tanto ruido?",
        reason="Que sólo me miren a mí",
        trait="taunt",
        wild="on",
    )
    if failed(reroll_a_failure(t, cast.tomas, taunt)):
        reply = "Ni siquiera levanta la voz.\n\n—Vete a casa, Lago. Tú crees que estamos aquí para que no entre nadie. —Hace una seña, y dos revólveres se amartillan—. Ojalá."
    else:
        reply = "El farol le tiembla en la mano.\n\n—¡Cállate! ¿Te crees que no los oigo? Nueve noches llevo oyéndolos. —Retrocede hasta la garita—. ¡Apuntadle! Si abre ese pozo, no saldrán sólo ellos."
    t.say(cast.sergeant, reply)


def _blast(t: Troupe, cast: Cast) -> Entry:
    throw = t.roll(
        cast.tomas,
        "swade.grenade",
        story="—Pues quédese con el cambio.\n\nEl cigarro no era para fumar. Saco la mano de la espalda y lanzo el cartucho, con dos dedos de mecha.",
        reason="Un cartucho a las vagonetas",
        damage="2d6",
    )
    if landed := t.awaited("swade.area"):
        t.answer(landed, "swade.area", victims=[guard.pk for guard in cast.guards])
    t.answer_all({"swade.duck": "swade.evade", "swade.detonate": "swade.detonate"})
    take_blows(t)
    return throw


def _collapse(t: Troupe, cast: Cast, throw: Entry) -> None:
    """The story needs the sergeant bleeding whatever the dice say, so the GM deals the damage by hand."""
    sergeant = cast.sergeant
    if failed(throw):
        landing = "El cartucho rebota en una viga y rueda hasta donde no debía."
    else:
        landing = "El cartucho cae justo donde querías, pero llevaba más pólvora de la que recordabas."
    t.do(
        None,
        "swade.hurt",
        story=f"{landing} El estampido va y vuelve por todo el valle. La garita se queda un instante de pie, como pensándolo, y se viene abajo con Orduña dentro.",
        speaker=sergeant.pk,
        reason="Una viga",
        damage="11",
        toughness="6",
    )
    take_blows(t)
    t.do(None, "swade.hurt", speaker=sergeant.pk, reason="El tejado de pizarra", damage="22", toughness="6")
    take_blows(t, soaking=False)
    if not t.has(sergeant, "bleeding"):
        t.do(None, "swade.adjust", speaker=sergeant.pk, reason="Un clavo le ha abierto el muslo", bleeding="on")
