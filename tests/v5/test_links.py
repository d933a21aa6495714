import re
from html import unescape
from urllib.parse import parse_qsl, urlsplit

from tests.v5.helpers import attack, defend, hits


def test_every_dialog_that_a_page_links_to_opens(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas, vampire.villain])
    vampire.gm.do("v5.task", reason="El portón", type="race", goal_1=6, team=[vampire.irene])
    dice(*hits(1))
    attack(vampire.gm, vampire.irene, speaker=vampire.villain)
    dice(*hits(1))
    defend(vampire.ana, stands=False)
    attack(vampire.gm, vampire.tomas, speaker=vampire.villain)
    for member in (vampire.gm, vampire.ana, vampire.bruno):
        links = {unescape(link) for link in re.findall(r'href="([^"]+/do/v5[^"]+)"', member.page())}
        assert links
        # One of each move and set of parameters is enough.
        shapes = {(urlsplit(link).path, *dict(parse_qsl(urlsplit(link).query))): link for link in sorted(links)}
        for link in shapes.values():
            assert member.client.get(link).status_code == 200, link
