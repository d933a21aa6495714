"""What every page has: its tabs, its typeface, and the focus on an error."""

import re

from tests.forms import open_form, submit
from tests.pages import words


def current_tabs(page):
    frame = page.partition("<main")[0]
    return [words(tab) for tab in re.findall(r'aria-current="true"\s*>(.*?)</a>', frame, flags=re.DOTALL)]


def focused(response):
    return re.findall(r"<[^<>]* autofocus[^<>]*>", response.text)


def test_the_tab_of_the_page_is_marked(savage):
    tabs = {
        savage.url: ["Escenas"],
        savage.scene.get_absolute_url(): ["Escenas"],
        savage.irene.get_absolute_url(): ["Personajes"],
        f"{savage.url}luck/": ["Tiradas"],
        f"{savage.url}settings/": [],
    }
    assert {url: current_tabs(savage.gm.page(url)) for url in tabs} == tabs
    assert f"{savage.url}waiting/" not in savage.ana.page(savage.url)


def test_the_first_invalid_field_has_the_focus(forum, client):
    assert focused(forum.gm.client.get(f"{forum.url}settings/")) == []
    responses = {
        "password1": submit(client, "/accounts/signup/", username="nueva", password1="1"),
        "name": submit(forum.gm, f"{forum.url}settings/", name="", status="none"),
    }
    for name, response in responses.items():
        [field] = focused(response)
        assert f'name="{name}"' in field


def test_an_error_of_the_whole_form_has_the_focus(forum, client):
    older = open_form(forum.gm, f"{forum.url}settings/")
    submit(forum.gm, f"{forum.url}settings/", name="Una")
    for response in (older.send(name="Otra"), submit(client, "/accounts/login/", login="nadie", password="x")):
        [notice] = focused(response)
        assert "notice error" in notice
