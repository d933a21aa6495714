"""One turn in order of initiative, and the next as far as an attack that Lucía has to answer."""

from operations.demo.troupe import Troupe, failed
from operations.demo.vampiro.cast import BOATHOOK, KNIFE, PISTOL, Cast

AFTER_AN_EXCHANGE = {"v5.stand": "v5.stand", "v5.blow": "v5.accept", "death": "spare"}


def play(t: Troupe, cast: Cast) -> None:
    t.do(None, "v5.house_rules", shared_exposure="on")
    t.bring_in(cast.skipper)
    t.say(
        cast.skipper,
        "—Aquí no se entra sin carné —dice, y descuelga un bichero de la pared—. Decidle a doña Amalia que lo que sale del mar es de quien lo pesca.",
    )
    t.do(None, "fight", combatants=[cast.lucia.pk, cast.anselmo.pk, cast.skipper.pk], free_order="on")
    _shoot(t, cast)
    _brawl(t, cast)
    _fire(t, cast)
    t.do(None, "next_round")
    _save_the_book(t, cast)
    _ambush(t, cast)


def _shoot(t: Troupe, cast: Cast) -> None:
    t.do(
        cast.anselmo,
        "v5.attack",
        story="—Artículo doce: los hallazgos se declaran en veinticuatro horas.\n\nSaco la pistola reglamentaria. No la disparo desde la República, y cierro un poco los ojos.",
        reason="Un apercibimiento",
        targets=cast.skipper.pk,
        weapon=PISTOL.id,
    )
    if attacked := t.awaited("v5.defend"):
        t.answer(attacked, "v5.defend", stance="dodge", stands="on")
    t.answer_all(AFTER_AN_EXCHANGE)


def _brawl(t: Troupe, cast: Cast) -> None:
    t.do(
        cast.lucia,
        "v5.attack",
        story="Dejo que la sangre me baje a los puños y echo a andar hacia él, remangándome.\n\n—¿Carné? El mío es del 77. Ven, que te lo enseño.",
        reason="Contra las cajas",
        targets=cast.skipper.pk,
        weapon="fists",
        surge="on",
    )
    if attacked := t.awaited("v5.defend"):
        t.answer(attacked, "v5.defend", stance="attack", weapon=BOATHOOK.id, stands="on")
    if second_thoughts := t.awaited("v5.stand", of=cast.lucia):
        t.answer(second_thoughts, "v5.willpower", failures="on")
    t.answer_all(AFTER_AN_EXCHANGE)


def _fire(t: Troupe, cast: Cast) -> None:
    """The story needs the skipper in torpor whatever the dice say, so the GM deals the damage by hand."""
    t.do(
        None,
        "v5.hurt",
        story="En el forcejeo, el bichero engancha el farol. Lo veis caer muy despacio. El Patrón lleva cuarenta años empapado en gasoil, y prende como una tea.",
        speaker=cast.skipper.pk,
        reason="El farol de petróleo",
        amount=5,
        type="fire",
        track="health",
    )
    t.answer_all({"death": "spare"})
    t.do(cast.lucia, "v5.frenzy", reason="El fuego, a un palmo", difficulty=2)
    if t.has(cast.lucia, "frenzied"):
        t.say(
            cast.lucia,
            "No decido nada. Cuando vuelvo en mí estoy contra el portón, con las uñas rotas, y él ya ha dejado de gritar.",
        )
        t.do(None, "v5.heal", speaker=cast.lucia.pk, reason="Lejos de las llamas", calm="on")
    else:
        t.say(
            cast.lucia,
            "La Bestia me pide que corra, y le digo que no. Hay un cubo de agua a mis pies. Lo miro, lo miro a él, y tardo un poco más de la cuenta.",
        )
    t.do(None, "v5.stain", speaker=cast.lucia.pk, reason="Lo ha dejado arder", stains=1)


def _save_the_book(t: Troupe, cast: Cast) -> None:
    search = t.roll(
        cast.anselmo,
        "v5.pool",
        story="El fuego corre hacia la oficina. Que arda un contrabandista, pase; pero ahí dentro hay **un archivo**. Me subo el cuello de la gabardina y entro.",
        reason="Salvar el libro de cuentas",
        pool="Astucia + Investigación",
        difficulty=3,
    )
    if failed(search):
        found = (
            "Del libro sólo salvas media hoja, Anselmo. Basta para leer quién compró la primera ampolla: *doña Amalia*."
        )
    else:
        found = "Sales con el libro humeando bajo el brazo, Anselmo. Hay catorce clientes, y en Cádiz sois catorce. *Uno lleva tu nombre.*"
    t.end_turn(cast.anselmo)
    t.bring_in(cast.smuggler)
    fighters = [cast.lucia, cast.anselmo, cast.skipper, cast.smuggler]
    t.say(
        None,
        f"{found}\n\nEntonces se abre la puerta de la dársena. Y dentro del arcón, algo **llama con los nudillos**.",
    )
    t.do(None, "fight", combatants=[each.pk for each in fighters], free_order="on")


def _ambush(t: Troupe, cast: Cast) -> None:
    t.do(
        cast.smuggler,
        "v5.attack",
        story="Viene chorreando, descalza, con los ojos de quien camina dormida. Pasa junto al Patrón sin mirarlo.\n\n—La señora tiene sed —te dice, Lucía, casi con cariño—. Y tú vienes tan llena…",
        reason="Un tajo al cuello",
        targets=cast.lucia.pk,
        weapon=KNIFE.id,
    )
