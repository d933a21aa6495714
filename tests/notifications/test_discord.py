import json

import pytest
from django.db import transaction

from games.models import Scene, Speaker
from games.services import casting, posting, seating
from notifications.models import Loss, Webhook
from tests.forms import open_form, submit
from tests.notifications.services import WEBHOOK, connect
from tests.pace.table import MISS, strike
from tests.swade.table import notice, start_fight
from tests.v5.helpers import attack, defend, hits


@pytest.fixture
def channel(savage, services):
    savage.gm.write("De antes")
    connect(savage)
    assert services.discord() == ["A partir de ahora, este canal recibe lo que pasa en **Partida swade**."]
    return services


def test_a_turn_is_one_message_with_its_story_its_roll_and_who_is_next(savage, channel, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "KS", savage.villain: "2C"})
    assert channel.discord()[0].endswith("Se espera a: **Irene**")
    dice(*MISS)
    strike(savage.ana, savage.villain, story="Salto *el pretil*.")
    heading, story, roll, *_rest, awaited = "".join(channel.discord()).split("\n")
    assert heading.startswith("-# Primera escena · [Leer en Cubilete](<http://127.0.0.1:8000/p/")
    assert story == "**Irene:** Salto el pretil."
    assert roll.startswith("> 🎲 Irene · Ataco · ")
    assert awaited.endswith("**Tomás**")
    savage.gm.write("Llueve")
    assert channel.discord()[0].endswith("Llueve")


def lines(services):
    return "".join(services.discord()).replace("\\", "").split("\n")[1:]


def test_a_sealed_attack_says_who_is_to_answer_and_shows_its_dice_only_then(vampire, services, dice):
    connect(vampire)
    services.discord()
    dice(*hits(3))
    attack(vampire.ana, vampire.tomas, reason="Zarpazo")
    assert lines(services) == ["> Turno 1", "⏳ Se espera a: **Tomás**"]
    dice(*hits(1))
    defend(vampire.bruno)
    assert lines(services)[:2] == [
        "> 🎲 Irene · Zarpazo · Ataque · Puños · [7, 7, 7, 3] = 3 éxitos",
        "> 🎲 Tomás · Esquivar · [7, 3, 3, 3] = 1 éxito",
    ]


def test_discord_is_the_same_whatever_a_sealed_roll_shows(vampire, services, dice):
    connect(vampire)
    services.discord()
    told = []
    for faces in (hits(0), hits(4)):
        with transaction.atomic():
            dice(*faces)
            attack(vampire.ana, vampire.tomas, stands=False)
            told.append(lines(services))
            transaction.set_rollback(True)
    assert told[0] == told[1] != []


def test_a_hidden_roll_goes_once_it_is_revealed_unless_it_was_voided(savage, channel, dice):
    dice(5, 4, 2, 2)
    roll, voided = (notice(savage.ana, reason=reason, visibility="blind") for reason in ("Miro", "Sobra"))
    savage.gm.do("void", roll=voided, reason="Un error")
    assert channel.discord() == []
    for each in (roll, voided):
        savage.gm.do("reveal", roll=each)
    assert [line for line in lines(channel) if "🎲" in line] == ["> 🎲 Irene · Miro · Notar · [5, 4] · Éxito"]


def test_users_text_stays_text_and_pings_nobody(savage, channel):
    Speaker.objects.filter(pk=savage.irene.pk).update(name="**@here**\n# Grande")
    savage.ana.write("```\n@everyone <@123> [aquí](https://example.org) *a* :smile: \\\n```\n||el cura||")
    (call,) = channel.collect(WEBHOOK)
    message = json.loads(call.body)
    assert call.address == f"{WEBHOOK}?wait=true"
    assert (message["allowed_mentions"], message["flags"]) == ({"parse": []}, 4)
    assert message["content"].split("\n")[1:] == [
        r"**\*\*\@here\*\* \# Grande:** \@everyone \<\@123\> \[aquí\]\(https\://example.org\) \*a\* \:smile\: \\ ▒▒▒"
    ]


def test_more_than_a_message_holds_goes_in_several_and_in_order(savage, channel):
    for number in range(40):
        savage.gm.write(f"parte{number:02} " + "🎲@" * (400 if number < 4 else 1))
    messages = []
    while more := channel.discord():
        messages += more
    assert max(len(each.encode("utf-16-le")) // 2 for each in messages) <= 2000
    assert [word for word in " ".join(messages).split() if word.startswith("parte")] == [
        f"parte{n:02}" for n in range(40)
    ]


def test_a_scene_is_copied_only_while_it_is_ticked_and_says_so(savage, channel):
    first = savage.scene
    savage.scene = casting.save_scene(seat=savage.gm.seat, scene=Scene(title="Otra"), cast=[savage.irene.speaker])
    savage.gm.write("Sin marcar")
    assert "Discord" not in savage.ana.page()
    submit(savage.gm, f"{savage.url}discord/", scenes=[savage.scene])
    savage.gm.write("Marcada")
    assert "Discord" in savage.ana.page()
    savage.scene = first
    savage.gm.write("Ya no")
    assert [each.split("\n")[1:] for each in channel.discord()] == [["**Director:** Marcada"]]


def test_a_post_that_is_withdrawn_in_time_does_not_go(savage, channel):
    post = savage.ana.write("Ay")
    channel.work(seconds=5)
    posting.withdraw_post(seat=savage.ana.seat, post=post)
    assert channel.discord() == []


def test_a_voiding_says_who_made_it(savage, channel):
    savage.gm.do("void", roll=savage.ana.do("swade.trait", reason="Miro", trait="notice"), reason="Un error")
    assert "Irene · Un error · Anulado por el director" in channel.discord()[0]


def test_the_address_is_checked_and_never_shown_again(savage, channel):
    url = f"{savage.url}discord/"
    assert "secret-token" not in savage.gm.page(url)
    assert "no es un webhook" in submit(savage.gm, url, address="https://discord.gg/invitacion").text
    assert savage.ana.client.get(url).status_code == 404


def test_an_older_page_does_not_disconnect_a_newer_channel(savage, channel):
    older = open_form(savage.gm, f"{savage.url}discord/", "disconnect/")
    connect(savage)
    older.send()
    assert Webhook.objects.exists()
    submit(savage.gm, f"{savage.url}discord/", "disconnect/")
    assert not Webhook.objects.exists()
    assert "Discord" not in savage.ana.page()


@pytest.mark.parametrize("how", ["role", "remove"])
def test_a_channel_ends_when_the_gm_who_gave_it_is_no_longer_one(savage, services, how):
    members = f"{savage.url}members/"
    submit(savage.gm, members, f"{savage.ana.seat.id}/role/", role="gm")
    connect(savage, by=savage.ana)
    services.discord()
    if how == "role":
        submit(savage.gm, members, f"{savage.ana.seat.id}/role/", role="player")
    else:
        seating.close_seat(seat=savage.gm.seat, member=savage.ana.reader.seat)
    savage.gm.write("Sin ella")
    assert services.discord() == []
    assert (Webhook.objects.exists(), Loss.objects.get().user) == (False, savage.gm.user)
