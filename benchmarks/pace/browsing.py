"""A visitor who knows only what the pages show: their links, their buttons and their forms."""

from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup, Tag
from django.test import Client

from accounts.models import User
from benchmarks.server import expect


def fields_of(form: Tag) -> dict[str, list[str]]:
    """What a browser would send for it as it stands."""
    fields: dict[str, list[str]] = {}
    for field in form.select(":is(input, select, textarea)[name]:not([disabled])"):
        if field.name == "select":
            option = field.select_one("option[selected]") or field.select_one("option")
            value = option["value"] if option else ""
        elif field.get("type") in ("checkbox", "radio"):
            if not field.has_attr("checked"):
                continue
            value = field.get("value", "on")
        else:
            value = field.get("value", field.text.strip())
        fields.setdefault(field["name"], []).append(value)
    return fields


@dataclass
class Button:
    """A link to a dialog, or a form of one tap."""

    element: Tag

    @property
    def url(self) -> str:
        return self.element.get("href") or self.element["action"]

    @property
    def move(self) -> str:
        return urlsplit(self.url).path.partition("/do/")[2].strip("/")

    @property
    def speaker(self) -> str:
        return parse_qs(urlsplit(self.url).query).get("speaker", [""])[0]

    @property
    def opens_dialog(self) -> bool:
        return self.element.name == "a"


def buttons_in(part: Tag) -> list[Button]:
    return [Button(each) for each in part.select('a[href*="/do/"], form[action*="/do/"]')]


class Browser:
    def __init__(self, user: User) -> None:
        self.client = Client()
        self.client.force_login(user)
        self.taps = 0

    def read(self, url: str, **headers: str) -> BeautifulSoup:
        response = self.client.get(url, headers=headers)
        expect(response.status_code == 200, f"{url} was answered with {response.status_code}.")
        return BeautifulSoup(response.text, "html.parser")

    def open(self, button: Button) -> Tag:
        self.taps += 1
        return self.read(button.url, **{"HX-Request": "true"}).select_one("form.move")

    def send(
        self, form: Tag, chosen: dict[str, list[str]] | None = None, typed: dict[str, list[str]] | None = None
    ) -> None:
        """Press the form's first button. Choosing another value than the form had is a tap, and typing is not."""
        fields = fields_of(form)
        self.taps += 1 + sum(fields.get(name) != values for name, values in (chosen or {}).items())
        button = form.select_one("footer button") or form.select_one("button")
        if button.get("name"):
            fields[button["name"]] = [button.get("value", "")]
        response = self.client.post(form["action"], fields | (chosen or {}) | (typed or {}))
        expect(
            response.status_code == 302,
            f"{form['action']} was refused: {BeautifulSoup(response.text, 'html.parser').select('.error, .lead')}",
        )
