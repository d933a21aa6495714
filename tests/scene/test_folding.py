"""One turn is one post, and what follows from a roll is a line beneath it."""

import io
import zipfile
from datetime import timedelta

from bs4 import BeautifulSoup

from characters.services import edit_page
from games.models import Post
from games.reading.paging import LONGEST_TURN, PAGE_SIZE, page_of
from games.services import posting
from tests.pace.table import work
from tests.scene.reading import lines, shape, soup, text
from tests.swade.table import attack, extra, notice, set_state, start_fight
from tests.v5.helpers import exchange, hits

MISS, WOUND = (2, 1), (7, 2, 5, 4)


def strike(savage, dice, **fields):
    dice(*WOUND)
    return attack(savage.ana, savage.villain, **fields)


def test_a_turn_with_all_that_follows_is_one_post(savage, dice):
    savage.gm.do("swade.session")
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "9H"})
    savage.ana.write("Salto el pretil.")
    dice(*MISS)
    roll = attack(savage.ana, savage.villain)
    dice(*WOUND)
    savage.ana.do("swade.reroll", roll=roll)
    savage.bruno.write("¡Cuidado!")
    dice(2, 3)
    savage.gm.answer("swade.blow", "swade.soak")
    dice(5, 1)
    savage.gm.do("swade.unshake", speaker=savage.villain)

    assert shape(savage.bruno) == ["divider line", "divider line", "post card line line line line", "post"]
    reroll, soak, blow, spirit = lines(savage.bruno)[2:]
    assert reroll.startswith("Irene Repite 7 2")
    assert soak.startswith("Orduña Absorción 2 3")
    assert "1 herida" in blow
    assert spirit.startswith("Orduña Espíritu 5 1")


def test_every_roll_keeps_its_link_and_every_post_its_anchor(savage, dice):
    savage.ana.write("Ataco.")
    strike(savage, dice)
    savage.gm.answer("swade.blow", "swade.accept")
    page = soup(savage.gm)
    for post in savage.scene.posts.all():
        assert len(page.select(f"#p-{post.uuid}")) == 1
        for entry in post.entries.all():
            assert page.select_one(f"#p-{post.uuid} .seal")["href"] == entry.get_absolute_url()


def test_an_exchange_of_vampires_is_one_post(vampire, dice):
    exchange(vampire, dice, hits(3), hits(1))
    vampire.gm.answer("v5.blow", "v5.accept")
    assert shape(vampire.bruno) == ["divider line", "post card line line line"]
    assert "Irene acierta: Orduña recibe" in lines(vampire.bruno)[2]


def test_a_consequence_with_a_story_of_its_own_is_a_post(savage, dice):
    strike(savage, dice)
    blow = savage.gm.answer("swade.blow", "swade.accept")
    posting.edit_post(seat=savage.gm.seat, post=blow.post, story="Escupe sangre.", notes="")
    assert shape(savage.gm) == ["post card", "post card"]


def test_the_gms_rolls_for_a_band_join_the_narration_and_say_whose_they_are(savage, dice):
    guards = [extra(savage, f"Guardia {number}") for number in (1, 2)]
    savage.gm.write("Dos fogonazos.")
    for guard in guards:
        dice(2)
        attack(savage.gm, savage.irene, speaker=guard, wild=False)
    assert shape(savage.ana) == ["post card card"]
    assert [text(each) for each in soup(savage.ana).select(".roll > .audience")] == [
        "Tira Guardia 1",
        "Tira Guardia 2",
    ]


def test_a_roll_does_not_join_another_persons_post_or_an_old_one(savage):
    old = savage.ana.write("Espero.")
    Post.objects.filter(pk=old.pk).update(created_at=old.created_at - timedelta(days=1))
    notice(savage.ana)
    notice(savage.gm, speaker=savage.irene)
    notice(savage.bruno)
    assert shape(savage.gm) == ["post", "post card", "post card", "post card"]


def test_a_secret_roll_is_marked_within_an_open_post_and_an_open_one_stays_out_of_a_whisper(savage):
    savage.ana.write("Miro.")
    notice(savage.ana, visibility="private")
    assert text(soup(savage.ana).select_one(".post .roll > .audience")) == "Para Irene y el director"
    assert shape(savage.bruno) == ["post"]
    savage.ana.write("Psst.", audience="gm")
    notice(savage.ana)
    savage.ana.write("Otra cosa.", audience="gm")
    notice(savage.ana, audience="chosen", to=[savage.tomas])
    assert shape(savage.ana) == ["post card", "post", "post card", "post", "post card"]


def test_only_a_blind_roll_is_said_to_be_for_the_gm_alone_and_only_once(savage):
    notice(savage.ana, visibility="private")
    savage.bruno.write("Escucho.")
    notice(savage.bruno, visibility="blind")
    headings = [text(each) for each in soup(savage.gm).select("#posts .audience")]
    assert headings == ["Para Irene y el director", "Sólo para el director"]
    assert text(soup(savage.bruno).select_one(".roll")) == "Tirada a ciegas. Sólo la ve el director."


def test_a_blow_is_not_put_beneath_the_blind_attack_that_dealt_it(savage, dice):
    strike(savage, dice, visibility="blind")
    savage.gm.answer("blind", "apply")
    savage.gm.answer("swade.blow", "swade.accept")
    assert shape(savage.ana) == ["post card", "aside line"]
    assert shape(savage.bruno) == ["aside line"]


def test_a_blind_answer_is_not_put_beneath_its_request(savage):
    savage.gm.do(
        "swade.request", reason="Un ruido", asked=[savage.irene, savage.tomas], trait="notice", visibility="blind"
    )
    savage.ana.answer("request", "swade.trait")
    assert shape(savage.ana) == ["post card", "post card"]


def test_a_consequence_whose_roll_is_on_an_earlier_page_stands_alone(savage, dice):
    strike(savage, dice)
    for number in range(PAGE_SIZE):
        savage.bruno.write(f"Mensaje {number}")
    savage.gm.answer("swade.blow", "swade.accept")
    assert shape(savage.gm)[-1] == "aside line"


def test_a_consequence_without_its_cause_does_not_join_what_its_author_wrote_last(savage, dice):
    dice(*WOUND)
    attack(savage.gm, savage.irene, speaker=savage.villain, visibility="private")
    savage.ana.write("Silbo una copla.")
    savage.ana.answer("swade.blow", "swade.accept")
    assert shape(savage.bruno) == ["post", "aside line"]


def test_what_the_site_does_for_someone_does_not_join_what_they_wrote_last(savage, dice):
    start_fight(savage, dice, {savage.villain: "AS", savage.irene: "9H"})
    set_state(savage, savage.irene, shaken=True)
    savage.ana.write("Silbo una copla.")
    dice(5, 3)
    savage.gm.do("end_turn", prompt=savage.gm.awaited("turn")[0], speaker=savage.villain)
    work()
    assert "Espíritu" in lines(savage.bruno)[-1]
    assert shape(savage.bruno)[-1] == "aside line"


def test_a_line_shows_the_modifiers_that_make_its_total(savage, dice):
    set_state(savage, savage.irene, shaken=True, wounds=2)
    dice(5, 3)
    savage.ana.do("swade.unshake")
    assert "5 3 −2 por heridas = 3" in lines(savage.ana)[-1]


def test_a_spirit_roll_of_a_later_round_stays_in_that_round(savage, dice):
    strike(savage, dice)
    savage.gm.answer("swade.blow", "swade.accept")
    start_fight(savage, dice, {savage.villain: "9H"})
    savage.gm.do("swade.unshake", speaker=savage.villain)
    assert shape(savage.gm) == ["post card line", "divider line", "aside line"]


def test_a_voiding_is_a_line_with_its_reason(savage):
    savage.gm.do("void", roll=notice(savage.ana), reason="Estabas dormida")
    assert shape(savage.bruno) == ["post card line"]
    assert "Estabas dormida" in lines(savage.bruno)[0]
    assert soup(savage.bruno).select(".roll.struck > .card")


def test_a_dismissal_says_what_was_dropped(savage, dice):
    dice(*WOUND)
    attack(savage.gm, savage.irene, speaker=savage.villain)
    savage.gm.do("dismiss", prompt=savage.ana.awaited("swade.blow")[0])
    assert "Irene" in lines(savage.bruno)[-1]


def test_a_line_that_lands_further_up_is_announced_where_reading_goes_on(savage, dice):
    strike(savage, dice)
    savage.bruno.write("Corro.")
    savage.ana.page()
    blow = savage.gm.answer("swade.blow", "swade.accept")
    news = savage.bruno.write("Salto.")
    assert savage.scene.title in savage.ana.page("/")

    page = soup(savage.ana)
    late = page.select_one(".late")
    assert late["href"] == f"#p-{blow.post.uuid}"
    assert late.find_next_sibling()["id"] == f"p-{news.uuid}"
    assert [each["id"] for each in page.select("#posts [data-new]")] == [f"p-{blow.post.uuid}", f"p-{news.uuid}"]
    assert not soup(savage.ana).select(".late, #posts [data-new]")


def test_a_line_under_the_last_post_is_marked_and_not_repeated(savage, dice):
    strike(savage, dice)
    savage.ana.page()
    blow = savage.gm.answer("swade.blow", "swade.accept")
    assert [each["id"] for each in soup(savage.ana).select(".late, #posts [data-new]")] == [f"p-{blow.post.uuid}"]


def test_the_story_alone_has_no_mechanics_and_leaves_them_unread(savage):
    savage.gm.write("Anochece.", notes="Tirad Notar")
    for _ in range(PAGE_SIZE + LONGEST_TURN):
        notice(savage.ana)
    savage.ana.write("Psst.", audience="gm")
    url = f"{savage.scene.get_absolute_url()}story/"
    assert shape(savage.bruno, url) == ["post"]
    assert "Anochece." in savage.bruno.page(url)
    assert "Tirad Notar" not in savage.bruno.page(url)
    assert soup(savage.bruno).select("#skipped")


def test_the_book_folds_too_and_can_hide_the_mechanics(savage, dice):
    savage.ana.write("Ataco.")
    strike(savage, dice)
    savage.gm.answer("swade.blow", "swade.accept")
    set_state(savage, savage.tomas, fatigue=1)
    book = zipfile.ZipFile(io.BytesIO(savage.ana.client.get(f"{savage.url}archive.zip").getvalue()))
    page = BeautifulSoup(book.read(f"scenes/{savage.scene.slug}.1.html"), "html.parser")
    assert len(page.select("article")) == 1
    assert page.select(".only-story input[type=checkbox]")
    for each in page.select(".mechanics"):
        each.extract()
    assert "Ataco." in page.text
    assert not page.select(".card, .gist")


def test_a_page_does_not_part_a_turns_rolls_from_its_text(savage):
    savage.gm.write("Antes")
    turn = savage.ana.write("Tiro tres veces")
    for _ in range(3):
        savage.ana.do("free", reason="Suerte", expression="d6")
    after = savage.bruno.write("Después")
    last = page_of(savage.ana.seat, savage.scene, {}, size=2)
    assert (last.posts[0], len(last.posts)) == (turn, 5)
    assert page_of(savage.ana.seat, savage.scene, {"from": "start"}, size=3).next_post == after


def test_a_line_never_breaks_between_a_dash_and_its_word(savage):
    savage.ana.write("—Alto —dice Irene—. Uno — dos.")
    story = soup(savage.bruno).select_one("#posts .story").get_text().strip()
    assert story == "—+Alto —+dice Irene+—+. Uno — dos.".replace("+", "\N{WORD JOINER}")


def test_a_revealed_answer_no_longer_says_that_only_the_gm_reads_it(savage):
    savage.gm.do(
        "swade.request", reason="Un ruido", asked=[savage.irene, savage.tomas], trait="notice", visibility="blind"
    )
    savage.ana.answer("request", "swade.trait")
    assert "Sólo para" in text(soup(savage.gm).select_one(".strand"))
    savage.gm.do("reveal", roll=savage.campaign.entries.get(is_roll=True).seq)
    for member in (savage.gm, savage.ana):
        strand = text(soup(member).select_one(".strand"))
        assert ("Revelada" in strand, "Sólo para" in strand) == (True, False)


def test_a_blind_roll_is_only_for_the_gm_after_a_hand_over_too(forum):
    forum.ana.do("free", reason="Escuchar", expression="d100", visibility="blind")
    edit_page(seat=forum.gm.seat, character=forum.irene, player=forum.bruno.seat)
    for member in (forum.gm, forum.bruno):
        assert "Para Irene" not in text(soup(member).select_one("#posts"))
    assert "Sólo para el director" in text(soup(forum.gm).select_one("#posts"))
