"""One person's daily visit: they answer all that awaits them, and write one turn for each of their characters."""

from random import Random

from bs4 import BeautifulSoup, Tag

from accounts.models import User
from benchmarks.pace.browsing import Browser, Button, buttons_in, fields_of
from benchmarks.server import Failure
from rolls.pace.catching_up import catch_up

STORY = "Aprieta los dientes, busca un hueco entre el humo y se lanza."
ATTACKS = ("band_attack", "swade.attack", "v5.attack")
MOST_MOVES = 60


def let_the_worker_run() -> None:
    while catch_up():
        pass


class Visitor:
    def __init__(self, user: User, scene_url: str, foes: list[str], chance: Random, *, takes_orders: bool) -> None:
        self.browser, self.url, self.foes = Browser(user), scene_url, foes
        self.chance, self.takes_orders = chance, takes_orders
        # Whose turn they have written today.
        self._written: set[str] = set()

    def take_orders(self) -> None:
        if self.takes_orders and (offer := self.browser.read(self.url).select_one("form[action$='usual-orders/']")):
            self.browser.send(offer)

    def visit(self, goes_on) -> None:
        # From the news to the scene.
        self.browser.taps += 1
        self._written.clear()
        for _ in range(MOST_MOVES):
            if not (goes_on() and self._do_something(self.browser.read(self.url))):
                return
            let_the_worker_run()
        raise Failure("A visit does not end.")

    def _do_something(self, page: BeautifulSoup) -> bool:
        for pending in page.select("#due .pending.mine, #turn-box .pending.mine"):
            if buttons := buttons_in(pending):
                self._press(page, buttons[0])
                return True
        for upcoming in page.select(".pending.upcoming"):
            button = buttons_in(upcoming)[0]
            if _whose(button) not in self._written:
                self._press(page, button)
                return True
        return False

    def _press(self, page: BeautifulSoup, button: Button) -> None:
        if not button.opens_dialog:
            self.browser.send(button.element)
            return
        dialog = self.browser.open(button)
        if button.move not in ATTACKS:
            self.browser.send(dialog)
            return
        self._written.add(_whose(button))
        composer = fields_of(page.select_one("#composer")) | {"story": [STORY]}
        story = {f"post-{name}": values for name, values in composer.items()} | {"with_story": ["on"]}
        self.browser.send(dialog, chosen=self._aim(dialog), typed=story)

    def _aim(self, dialog: Tag) -> dict[str, list[str]]:
        """At any foe that the dialog does not mark as fallen. A group's dialog has spread its attacks already."""
        for name, choices in (("target", "[name=target] option"), ("targets", "[name=targets]")):
            if offered := dialog.select(choices):
                labelled = {each["value"]: (each if each.name == "option" else each.parent).text for each in offered}
                standing = [id for id in self.foes if id in labelled and "(" not in labelled[id]]
                return {name: [self.chance.choice(standing)]}
        return {}


def _whose(button: Button) -> str:
    return "band" if button.move == "band_attack" else button.speaker
