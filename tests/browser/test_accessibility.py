"""Every page of the demo at phone width, light and dark: nothing serious for axe, and no sideways scroll."""

from io import StringIO
from types import SimpleNamespace

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command

from accounts.models import User
from games.models import Campaign
from games.services import recruiting

ANONYMOUS = ["/", "/accounts/login/", "/accounts/signup/", "/accounts/recover/"]
SIGNED_IN = ["/", "/accounts/", "/accounts/email/", "/accounts/password/change/", "/campaigns/new/", "/nowhere/"]
ONCE = [
    "",
    "members/",
    "settings/",
    "scenes/new/",
    "waiting/",
    "search/?q=e",
    "history/",
    "luck/",
    "proof/",
    "characters/",
]
DIALOGS = {"swade": ["swade.attack", "swade.request", "fight"], "v5": ["v5.pool", "v5.attack", "v5.task"]}


def pages_of(campaign, *, all_of_them):
    home, scene = campaign.get_absolute_url(), campaign.scenes.get(off_topic=False).get_absolute_url()
    speaker, post = campaign.speakers.filter(kind="pc").first(), campaign.posts.first().get_absolute_url()
    character = f"{home}characters/{speaker.id}/"
    yield from (scene, character, f"{character}sheet/weapons/", f"{character}sheet/traits/")
    yield f"{home}characters/npc/"
    yield from (f"{scene}do/{move}/?speaker={speaker.id}" for move in DIALOGS[campaign.system])
    if all_of_them:
        yield from (home + path for path in ONCE)
        yield from (campaign.entries.filter(is_roll=True).first().get_absolute_url(), f"{character}edit/")
        yield from (f"{post}edit/", f"{post}versions/", f"{post}erase/")


def faults(page, url):
    page.goto(url)
    page.evaluate("document.querySelectorAll('details:not(.menu, [hx-get])').forEach((fold) => (fold.open = true))")
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        yield url, "scrolls sideways"
    for scheme, only in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=scheme)
        for violation in Axe().run(page, options={"resultTypes": ["violations"], **only}).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                yield url, scheme, violation["id"], violation["nodes"][0]["html"][:200]


@pytest.mark.parametrize("slug", ["demo-salvaje", "demo-vampiro"])
def test_the_pages_of_a_campaign(visit, slug):
    call_command("demo", stdout=StringIO())
    page = visit(SimpleNamespace(user=User.objects.get(username="directora")))
    urls = pages_of(Campaign.objects.get(slug=slug), all_of_them=slug == "demo-salvaje")
    assert [fault for url in urls for fault in faults(page, url)] == []


def test_the_pages_outside_a_campaign(visit, savage):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    invitation = savage.campaign.invitations.get().get_absolute_url()
    stranger = SimpleNamespace(user=User.objects.create(username="nueva"))
    visits = [(visit(), ANONYMOUS), (visit(savage.ana), SIGNED_IN), (visit(stranger), [invitation])]
    assert [fault for page, urls in visits for url in urls for fault in faults(page, url)] == []


def test_the_pages_for_newcomers(visit, savage):
    Campaign.objects.update(public=True, listed=True, front_page="Polvo y plomo")
    applicant = SimpleNamespace(user=User.objects.create(username="nueva"))
    recruiting.ask(user=applicant.user, campaign=savage.campaign, text="Juego a diario")
    visits = [
        (visit(), ["/tables/", f"/tables/{savage.campaign.slug}/", savage.url]),
        (visit(applicant), ["/"]),
        (visit(savage.gm), [savage.url, f"{savage.url}openness/"]),
    ]
    assert [fault for page, urls in visits for url in urls for fault in faults(page, url)] == []
