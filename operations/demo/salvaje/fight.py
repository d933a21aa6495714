"""One round in the order of the cards, and the next as far as Irene's turn."""

from characters.models import Character
from games.models import Entry
from operations.demo.salvaje.cast import CHAIN, PICK, REVOLVER, Cast
from operations.demo.salvaje.habits import get_ready, reroll_a_failure, take_blows
from operations.demo.troupe import Troupe, failed

# What goes with each one's attack, by round.
TOMAS = {
    1: "Braña me enseñó el oficio. Fue padrino de mi hija. Por eso sé que eso que viene por la vía no anda como él.\n\n—Perdona, compadre —digo, y volteo el pico.",
    2: "Escupo, cambio el agarre y busco la rodilla. Doce años abriendo roca: todo tiene una veta.",
}
FOREMAN = {
    1: "—El turno no ha terminado, Lago —dice, con una voz que parece de varios. La cadena de la jaula silba por encima de su cabeza.",
    2: "—Abajo hay sitio para todos.\n\nRecoge la cadena eslabón a eslabón y vuelve a soltarla. Donde pisa, la escarcha hierve.",
}
GUARDS = {
    1: "Un guardia se asoma entre el humo. No sabe a quién temer más, así que dispara contra el que conoce.",
    2: "Otro fogonazo desde las vagonetas. El que dispara va rezando.",
}


def play(t: Troupe, cast: Cast) -> None:
    fighters = [cast.irene, cast.tomas, cast.foreman]
    fighters += [guard for guard in cast.guards if not t.has(guard, "incapacitated")]
    t.bring_in(cast.foreman)
    t.say(
        None,
        "Cuando se posa el polvo, alguien viene andando desde la bocamina, sin lámpara y sin prisa. Es **Braña, el capataz**. Con este frío todos echáis vaho al respirar. Él no.",
    )
    t.do(None, "fight", combatants=[each.pk for each in fighters], squads="on", free_order="on")
    _play_round(t, cast, 1)
    t.do(None, "swade.award", reason="Por socorrer a un enemigo", receivers=cast.irene.pk)
    t.do(None, "next_round")
    _play_round(t, cast, 2)
    _hand_over(t, cast)


def _play_round(t: Troupe, cast: Cast, number: int) -> None:
    has_shot = False
    while character := _next_up(t, cast, number):
        if get_ready(t, character):
            if character == cast.irene:
                _first_aid(t, cast)
            elif character == cast.tomas:
                _swing_the_pick(t, cast, number)
            elif character == cast.foreman:
                _attack_tomas(t, cast, character, weapon=CHAIN.id, reason="Cadenazo", story=FOREMAN[number])
            elif not has_shot:
                # One shot a round keeps the scene short.
                _attack_tomas(
                    t, cast, character, weapon=REVOLVER.id, reason="Un tiro entre el humo", story=GUARDS[number]
                )
                has_shot = True
        t.end_turn(character)


def _next_up(t: Troupe, cast: Cast, number: int) -> Character | None:
    """Irene's second turn is left for whoever signs in as ana."""
    for character in (cast.tomas, cast.foreman, *cast.guards):
        if t.awaited("turn", of=character):
            return character
    if number == 1 and t.awaited("turn", of=cast.irene):
        return cast.irene
    return None


def _first_aid(t: Troupe, cast: Cast) -> None:
    aid = t.roll(
        cast.irene,
        "swade.stabilize",
        story="Salto el pretil con el sable a medio sacar, y entonces veo la mano de Orduña asomando entre las pizarras. Maldita sea. Envaino, me arranco el pañuelo y aprieto.\n\n—Usted no se muere hasta que me diga por dónde se baja.",
        patient=cast.sergeant.pk,
    )
    reroll_a_failure(t, cast.irene, aid)
    if t.has(cast.sergeant, "bleeding"):
        reply = "La sangre se te escapa entre los dedos. Orduña mueve los labios, y tienes que pegar el oído.\n\n—Las lámparas… Pregunte a Sabina… por las lámparas."
    else:
        reply = "El nudo aguanta. Orduña abre un ojo y te mete en la mano una llave que quema.\n\n—El respiradero del hayedo —susurra—. Su hermano los tiene a todos juntos. Que no la siga *eso*."
    t.say(None, reply)


def _swing_the_pick(t: Troupe, cast: Cast, number: int) -> None:
    tomas, foreman = cast.tomas, cast.foreman
    if t.has(foreman, "incapacitated"):
        return
    swing = t.roll(
        tomas, "swade.attack", story=TOMAS[number], reason="Con el pico", weapon=PICK.id, target=foreman.pk, wild="on"
    )
    if number == 1:
        _spend_a_benny(t, tomas, swing)
    take_blows(t)
    if t.has(foreman, "incapacitated"):
        t.say(None, "Braña se parte como un tronco quemado. Por dentro es todo brasa, y la brasa **sigue moviéndose**.")


def _spend_a_benny(t: Troupe, character: Character, attack: Entry) -> None:
    if failed(attack):
        reroll_a_failure(t, character, attack)
    elif t.has(character, "bennies"):
        t.do(character, "swade.reroll_damage", roll=attack.seq)


def _attack_tomas(t: Troupe, cast: Cast, attacker: Character, *, weapon: str, reason: str, story: str) -> None:
    if t.has(cast.tomas, "incapacitated"):
        return
    wild = "on" if attacker == cast.foreman else ""
    t.do(attacker, "swade.attack", story=story, reason=reason, weapon=weapon, target=cast.tomas.pk, wild=wild)
    take_blows(t)
    if t.has(cast.tomas, "incapacitated"):
        t.say(cast.tomas, "El pico se me cae de las manos. Qué cosa: con la oreja en el raíl se les oye mucho mejor.")


def _hand_over(t: Troupe, cast: Cast) -> None:
    if t.has(cast.foreman, "incapacitated"):
        threat = "Lo que queda de Braña se arrastra hacia ti, Irene, dejando un surco al rojo en las traviesas."
    else:
        threat = "Braña gira la cabeza hacia ti, Irene, bastante más de lo que permite un cuello."
    t.say(
        None,
        f"{threat} Da tres golpes en el raíl, y luego uno. Cuando habla, es **con la voz de Mateo**.\n\n—Buenas noches, hermana.",
        notes="Te toca, Ana. Lo tienes a dos pasos.",
    )
