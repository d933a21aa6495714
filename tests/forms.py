"""A page's forms, as a browser would fill them in and send them."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

from django.test import Client

from tests.party import as_fields


@dataclass
class OpenForm:
    client: Client
    action: str
    fields: dict = field(default_factory=dict)

    def send(self, files=None, headers=None, **changes):
        """`False` unticks a box, and a button is named with an empty value."""
        self.response = self.client.post(self.action, as_fields(self.fields | changes) | (files or {}), headers=headers)
        return self.response

    def redrawn(self):
        """The form in the page that sending this one gave."""
        return _pick(self.client, self.action, self.response.text, self.action.partition("?")[0])


class _Forms(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.forms = client, url, []
        self.select = self.textarea = None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name = attributes.get("name")
        if tag == "form":
            self.forms.append(OpenForm(self.client, attributes.get("action", self.url).partition("#")[0]))
        elif not self.forms or "disabled" in attributes:
            return
        elif tag == "input" and name:
            self._input(name, attributes)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in attributes or self.select not in self.forms[-1].fields:
                self.forms[-1].fields[self.select] = attributes["value"]
        elif tag == "textarea":
            self.textarea = name

    def _input(self, name, attributes):
        fields = self.forms[-1].fields
        if attributes.get("type") == "checkbox" and "value" in attributes:
            fields.setdefault(name, [])
            if "checked" in attributes:
                fields[name].append(attributes["value"])
        elif attributes.get("type") in ("checkbox", "radio"):
            if "checked" in attributes:
                fields[name] = attributes.get("value", "on")
        elif attributes.get("type") != "file":
            fields[name] = attributes.get("value") or ""

    def handle_data(self, text):
        if self.textarea:
            self.forms[-1].fields[self.textarea] = text.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def _pick(client, url, html, action):
    parser = _Forms(client, url)
    parser.feed(html)
    return next(form for form in parser.forms if action in form.action)


def open_form(member, url, action=""):
    """The page's first form whose address has `action` in it. `member` may be a client."""
    client = getattr(member, "client", member)
    response = client.get(url)
    assert response.status_code == 200, response
    return _pick(client, url, response.text, action)


def forms_on(member, url):
    parser = _Forms(member.client, url)
    parser.feed(member.page(url))
    return parser.forms


def submit(member, url, action="", /, **changes):
    return open_form(member, url, action).send(**changes)
