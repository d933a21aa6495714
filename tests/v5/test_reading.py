"""Where the parts of a fight are drawn."""

from tests.pace.table import order, play, with_story
from tests.v5.helpers import hits, last


def test_the_attack_that_starts_a_fight_keeps_its_words(vampire, dice):
    dice(*hits(2))
    words = with_story(vampire.irene, "Salto sobre él.")
    play(vampire.ana, "v5.attack", reason="Ataque", targets=[vampire.villain], **words)
    assert last(vampire, "v5.challenge").post.story == "Salto sobre él."


def test_each_exchange_of_a_split_pool_is_beneath_its_own_attack(vampire, dice):
    order(vampire.gm, vampire.villain, attacked="dodge", willpower="never")
    order(vampire.bruno, attacked="dodge", willpower="never")
    dice(7, 7, 7, 7, *hits(1), *hits(1))
    play(vampire.ana, "v5.attack", reason="Ataque", targets=[vampire.villain, vampire.tomas])
    entries = vampire.campaign.entries.order_by("seq")
    attacks, exchanges = entries.filter(kind="v5.challenge"), entries.filter(kind="v5.clash")
    page = vampire.ana.page()
    places = [
        page.index(f'{each.get_absolute_url()}"') for each in (attacks[0], exchanges[0], attacks[1], exchanges[1])
    ]
    assert places == sorted(places)
