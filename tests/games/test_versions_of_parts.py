"""An open scene replaces the parts whose version the server has changed."""

import pytest
from bs4 import BeautifulSoup


def versions(member, url):
    parts = BeautifulSoup(member.page(url), "html.parser").select("[data-merge] > *")
    return {part["id"]: part["data-version"] for part in parts}


@pytest.mark.parametrize("who", ["gm", "ana", "bruno"])
def test_the_page_and_its_poll_agree_while_nothing_changes(savage, who):
    savage.gm.write("Anochece.")
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    member, url = getattr(savage, who), savage.scene.get_absolute_url()
    drawn = versions(member, url)
    assert {"cast", "bar-action"} <= drawn.keys()
    assert versions(member, f"{url}live/") == drawn


def test_a_post_changes_version_with_what_it_shows(forum):
    story = forum.gm.write("Anochece.")
    roll = forum.ana.do("free", reason="Una moneda", expression="1d2")
    url = forum.scene.get_absolute_url()
    before = versions(forum.bruno, url)
    forum.gm.do("void", roll=roll, reason="Sin querer")
    after = versions(forum.bruno, url)
    assert after[f"p-{story.uuid}"] == before[f"p-{story.uuid}"]
    assert after[f"p-{roll.post.uuid}"] != before[f"p-{roll.post.uuid}"]
