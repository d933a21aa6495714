"""The installed site. Chromium's own push service is out of reach, so the test hands it what that would."""

import json

import pytest
from django.templatetags.static import static
from playwright.sync_api import expect

from notifications.models import Device
from tests.notifications.services import Phone, standing_in

SUBSCRIBING = """
const stored = () => JSON.parse(localStorage.subscription ?? "null");
const subscription = () => stored() && { toJSON: stored, unsubscribe: async () => delete localStorage.subscription };
PushManager.prototype.getSubscription = async () => subscription();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.siteKey = applicationServerKey;
  localStorage.subscription = %r;
  return subscription();
};
"""
SHOWN = """async () => {
  const worker = await navigator.serviceWorker.ready;
  await new Promise((resolve) => setTimeout(resolve, 500));
  const [notice] = await worker.getNotifications();
  return notice && [notice.title, notice.body, notice.data.url];
}"""


@pytest.fixture
def phone(monkeypatch):
    with standing_in(monkeypatch) as services:
        yield Phone(services)


def test_a_tap_turns_notices_on_and_a_whisper_is_shown(visit, savage, phone, live_server):
    page = visit(savage.ana, "/help/", service_workers="allow", permissions=["notifications"])
    page.add_init_script(SUBSCRIBING % json.dumps({"endpoint": phone.endpoint, "keys": phone.keys}))
    page.goto("/")
    page.get_by_role("button", name="Activar los avisos").click()
    expect(page.get_by_text("Este dispositivo recibe tus avisos.")).to_be_visible()
    assert (Device.objects.get().endpoint, len(page.evaluate("localStorage.siteKey"))) == (phone.endpoint, 87)
    page.goto("/")
    page.wait_for_load_state("networkidle")
    expect(page.locator("#push")).to_be_hidden()

    post = savage.gm.write("Alguien te sigue", audience="chosen", to=[savage.irene])
    (notice,) = phone.notices()
    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    while not registrations:
        page.wait_for_timeout(50)
    push = {"origin": live_server.url, "registrationId": registrations[0]["registrationId"], "data": json.dumps(notice)}
    # On a busy machine Chromium now and then shows nothing for a push handed to it this way. Its tag folds repeats.
    for _try in range(30):
        devtools.send("ServiceWorker.deliverPushMessage", push)
        if shown := page.evaluate(SHOWN):
            break
    assert shown == ["Partida swade", "Director susurra: Alguien te sigue", post.get_absolute_url()]


def test_it_can_be_installed_and_offline_it_has_one_plain_page_and_nothing_private(visit, savage):
    savage.gm.write("Un secreto", audience="chosen", to=[savage.irene])
    page = visit(savage.ana, "/", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    devtools = page.context.new_cdp_session(page)
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
    assert page.goto(savage.scene.get_absolute_url()).from_service_worker
    expect(page.get_by_text("Un secreto")).to_be_visible()
    kept = page.evaluate("""async () => {
      const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return requests.flat().map((each) => new URL(each.url).pathname).sort();
    }""")
    assert kept == ["/offline/", static("app/icon-192.png"), static("app/offline.css")]
    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Sin conexión")
    assert savage.ana.user.username not in page.content()
    page.context.set_offline(False)
    page.get_by_role("link", name="Reintentar").click()
    expect(page.get_by_text("Un secreto")).to_be_visible()


def test_an_iphone_is_told_how_and_can_put_it_off(visit, savage):
    page = visit(savage.ana, "/help/")
    page.add_init_script("delete window.PushManager; navigator.standalone = false")
    page.goto("/")
    expect(page.get_by_text("Añadir a pantalla de inicio")).to_be_visible()
    page.get_by_role("button", name="Ahora no").click()
    page.reload(wait_until="networkidle")
    expect(page.locator("#push")).to_be_hidden()
    page.goto("/notices/")
    expect(page.get_by_text("Añadir a pantalla de inicio")).to_be_visible()


def test_an_at_sign_offers_the_names_in_the_scene(visit, savage):
    page = visit(savage.ana, savage.scene.get_absolute_url())
    page.locator("[name=story]").press_sequentially("Corre, @toma")
    expect(page.locator(".callable button:visible")).to_have_text(["Tomás"])
    page.locator(".callable button:visible").click()
    page.keyboard.type("ya")
    expect(page.locator("[name=story]")).to_have_value("Corre, @Tomás ya")
    expect(page.locator(".callable")).to_be_hidden()
