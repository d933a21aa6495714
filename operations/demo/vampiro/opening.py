"""From waking to the warehouse's door."""

from operations.demo.troupe import Troupe, failed
from operations.demo.vampiro.cast import Cast

# Two tries each, and then the door is opened from inside.
MOST_EFFORTS = 4


def play(t: Troupe, cast: Cast) -> None:
    t.say(
        None,
        "Sábado de Carnaval. Media ciudad lleva colmillos de plástico, y por una noche podéis sonreír con la boca abierta.\n\n"
        "Pasada la verja del muelle, las coplas se quedan atrás. El levante trae olor a gasoil y a algo más dulce, muy antiguo, que os seca la garganta. En el almacén 14 hay luz, y dentro **nadie respira**.",
        notes="Un control de Enardecimiento por despertar, Ana. El encargo de la Príncipe está en Ambientación.",
    )
    t.say(
        cast.lucia,
        "En esta verja me abrieron la cabeza en el 77. La han pintado.\n\nEse olor se me mete hasta las encías. Aprieto los dientes y espero a ver quién manda esta noche, si ella o yo.",
    )
    t.do(cast.lucia, "v5.rouse", reason="Despertar")
    _look_around(t, cast)
    _force_the_door(t, cast)


def _look_around(t: Troupe, cast: Cast) -> None:
    reading = t.roll(
        cast.anselmo,
        "v5.pool",
        story="Una señora me ha felicitado por la careta. Le he dado las gracias.\n\nHay albaranes grapados a un palé. Me ajusto las gafas: la gente miente, señorita Ferrán, pero nunca por triplicado.",
        reason="Leer los albaranes",
        pool="Inteligencia + Investigación",
        difficulty=3,
        visibility="private",
    )
    if failed(reading):
        whisper = "El salitre se ha comido la tinta. Sólo queda una firma, al pie de un papel mucho más viejo que los demás. **Es la tuya.**"
    else:
        whisper = "«Un arcón de plomo, efectos personales, con destino a La Habana». Julio de 1936. Lo remite la Príncipe, y el sello de salida **lo pusiste tú**."
    t.say(None, whisper, to=cast.anselmo)
    t.do(
        cast.lucia,
        "v5.pool",
        story="—Se te ha puesto mala cara, Anselmo. Peor, digo.\n\nLo dejo con sus papeles y me asomo al cantil. Un alijo así y ni un vigilante: esto no me cuadra.",
        reason="Oler la emboscada",
        pool="Astucia + Consciencia",
        difficulty=2,
        visibility="blind",
    )
    t.answer_all({"blind": "apply"})


def _force_the_door(t: Troupe, cast: Cast) -> None:
    t.do(
        None,
        "v5.task",
        story="El portón tiene tres candados, todos nuevos. Por debajo sale un hilo de agua de mar, y corre **cuesta arriba**.",
        reason="Forzar el portón",
        type="race",
        goal_1=4,
        pool_1="Destreza + Latrocinio",
        team=[cast.lucia.pk, cast.anselmo.pk],
    )
    for _effort in range(MOST_EFFORTS):
        if effort := t.awaited("v5.effort"):
            t.answer(effort, "v5.effort")
        t.answer_all({"v5.stand": "v5.stand"})
    if effort := t.awaited("v5.effort"):
        t.do(None, "v5.abandon", prompt=effort.id)
        door = "Los candados no ceden. No hace falta: alguien arranca el portón de un empujón, desde dentro."
    else:
        door = "Cae el último candado, y el portón gira sobre sus goznes."
    t.say(
        None,
        f"{door} Cajas y cajas de ampollas. En medio, bajo un farol de petróleo, un **arcón de plomo** cubierto de lapas, del que sale un tubo de goma que gotea.",
    )
