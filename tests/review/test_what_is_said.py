"""Figures and names on the pages, and not only in their context."""

import re

import pytest

from games.errors import Refusal


def test_the_proof_page_counts_what_is_hidden_from_its_reader(forum):
    forum.ana.do("free", reason="x", expression="d6", visibility="private")
    entries, seen = forum.campaign.entries.count(), forum.bruno.reader.entries().count()
    page = forum.bruno.client.post(f"{forum.url}proof/").text
    assert re.search(r"eslabones de la cadena: (\d+)", page)[1] == str(entries - seen) == "3"


def test_a_roll_in_someone_elses_post_says_whose_it_is(forum):
    roll = forum.ana.do("free", reason="x", expression="d6", visibility="private")
    assert "Tira Irene" not in forum.ana.page()
    forum.gm.do("reveal", roll=roll)
    assert "Tira Irene" in forum.bruno.page()


def test_a_correction_must_change_something(forum):
    roll = forum.ana.do("swade.trait", reason="x", die="d6", modifier=-2)
    with pytest.raises(Refusal):
        forum.gm.do("correct", roll=roll, modifier=-2, target=4)
    assert forum.gm.do("correct", roll=roll, modifier=0, target=4).input["modifier"] == 0
