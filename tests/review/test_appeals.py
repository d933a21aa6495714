"""A request for a correction is always answered, and reaches no further than it did when it was made."""

import pytest

from tests.pages import dialog, words
from tests.swade.table import notice


@pytest.fixture
def appealed(savage):
    roll = notice(savage.ana, visibility="private")
    savage.ana.do("appeal", roll=roll, reason="Bruno me distrajo")
    return roll


def test_a_reveal_leaves_it_hidden(savage, appealed):
    savage.gm.do("reveal", roll=appealed)
    appeal = savage.campaign.entries.get(kind="appeal")
    assert appealed in savage.bruno.reader.entries()
    assert appeal not in savage.bruno.reader.entries()
    assert appeal.get_absolute_url() not in savage.bruno.page()
    assert "distrajo" not in savage.bruno.page() + savage.bruno.page(appealed.get_absolute_url())


def test_turning_it_down_tells_whoever_asked_and_nobody_else(savage, appealed):
    savage.gm.answer("appeal", "dismiss")
    assert "rechaza la corrección que pidió Irene" in savage.ana.page()
    assert "rechaza" not in savage.bruno.page()


def test_a_note_from_the_rolls_page_answers_it(savage, appealed):
    savage.gm.do("annotate", roll=appealed, reason="Está bien así")
    assert not savage.gm.awaited()


def test_dismissing_a_blind_roll_tells_its_roller_nothing(savage):
    notice(savage.ana, visibility="blind")
    before = savage.ana.reader.posts().count()
    savage.gm.answer("blind", "dismiss")
    assert savage.ana.reader.posts().count() == before


def test_a_dialog_that_writes_on_a_sheet_says_who_reads_it(savage):
    opened = dialog(savage.gm, "swade.adjust", speaker=savage.irene, audience="gm")
    assert "sólo para Irene y el director" in words(opened.text)
