"""Every route either writes nothing, or is sent twice here. A new one fails until it is one or the other."""

from functools import partial

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver

from games.ledger.draft import new_nonce
from games.models import Campaign, Scene
from games.services import casting, seating
from tests.factories import UserFactory
from tests.forms import OpenForm, open_form
from tests.games.test_images import picture
from tests.games.test_lore import add_page
from tests.games.test_tables import apply, list_it
from tests.ledger.test_once import at_once
from tests.notifications.services import WEBHOOK, connect
from tests.party import Party, client_of
from tests.site.test_secrets import url_names
from tests.site.world import World


def filled(member, url, action="", /, **changes):
    form = open_form(member, url, action)
    form.fields |= changes
    return form


def move_scene(party):
    for title in ("B", "C"):
        scene = casting.save_scene(seat=party.gm.seat, scene=Scene(title=title), cast=[])
    return filled(party.gm, party.url, f"{scene.get_absolute_url()}order/", up="")


def move_lore_page(party):
    pages = [add_page(party, title) for title in "ABC"]
    return filled(party.gm, f"{party.url}lore/", f"{pages[-1].id}/order/", up="")


def nudge(party):
    party.gm.do("swade.request", reason="x", asked=[party.irene], trait="notice")
    return filled(party.gm, f"{party.url}waiting/", "nudge/")


def first_unread(party):
    last = party.gm.write("x")
    return OpenForm(party.ana.client, f"{party.scene.get_absolute_url()}unread/", {"seen": last.uuid})


def import_character(party):
    export = party.ana.page(f"{party.irene.get_absolute_url()}export/")
    source = open_form(party.ana, f"{party.url}characters/import/")
    source.send(text=export)
    preview = source.redrawn()
    preview.fields["save"] = ""
    return preview


def copy_character(party):
    seating.create_campaign(user=party.ana.user, name="Otra", system="swade")
    return filled(party.ana, f"{party.irene.get_absolute_url()}copy/")


def bring_back(party, url):
    party.gm.write("x")
    filled(party.gm, f"{url}remove/").send()
    return filled(party.gm, url, "bring-back/")


def usual_orders(party):
    party.gm.do("fight", combatants=[party.irene, party.villain])
    return filled(party.ana, party.scene.get_absolute_url(), "usual-orders/")


def prepared_turn(party):
    turn = party.scene.prepared_turns.create(author=party.ana.seat, voice=party.irene.speaker, story="Antes")
    return filled(party.ana, turn.get_absolute_url(), "prepared/", then="post")


def disconnect_discord(party):
    connect(party)
    return filled(party.gm, f"{party.url}discord/", "disconnect/")


def table(party):
    return filled(client_of(UserFactory()), list_it(party), "/tables/", text="Hola")


def answer_request(party, answer):
    apply(party)
    form = filled(party.gm, "/", "/accept/")
    form.action = form.action.replace("accept", answer)
    return form


def dismiss_request(party):
    applicant = apply(party)
    filled(party.gm, "/", "/accept/").send()
    return filled(applicant, "/", "/dismiss/")


def on_post(member, action, **changes):
    post = member.party.ana.write("Antes")
    return filled(member, f"{post.get_absolute_url()}{action}/", **changes)


# By the route's name, a form that would change something.
WRITES = {
    "new_campaign": lambda p: filled(p.ana, "/campaigns/new/", name="Otra", system="v5"),
    "edit_campaign": lambda p: filled(p.gm, f"{p.url}settings/", name="Otra"),
    "start_campaign": lambda p: filled(p.gm, p.url, "start/"),
    "new_scene": lambda p: filled(p.gm, f"{p.url}scenes/new/", title="Otra"),
    "edit_scene": lambda p: filled(p.gm, f"{p.scene.get_absolute_url()}edit/", title="Otra"),
    "move_scene": move_scene,
    "new_lore_page": lambda p: filled(p.gm, f"{p.url}lore/new/", title="Valdemora"),
    "edit_lore_page": lambda p: filled(p.gm, f"{add_page(p).get_absolute_url()}edit/", text="Otro"),
    "move_lore_page": move_lore_page,
    "put_away_lore_page": lambda p: filled(p.gm, f"{add_page(p).get_absolute_url()}edit/", "put-away/"),
    "bring_back_lore_page": lambda p: filled(p.gm, add_page(p, put_away=True).get_absolute_url(), "bring-back/"),
    "first_unread": first_unread,
    "compose": lambda p: filled(p.ana, p.scene.get_absolute_url(), "post/", story="Hola"),
    "edit_post": lambda p: on_post(p.ana, "edit", story="Después"),
    "withdraw_post": lambda p: on_post(p.ana, "withdraw"),
    "erase_post": lambda p: on_post(p.gm, "erase"),
    "nudge": nudge,
    "invitation": lambda p: filled(p.gm, f"{p.url}members/", "invitations/spectator"),
    "join": lambda p: filled(client_of(UserFactory()), p.campaign.invitations.get().get_absolute_url()),
    "openness": lambda p: filled(p.gm, f"{p.url}openness/", public=True),
    "table": table,
    "accept_request": lambda p: answer_request(p, "accept"),
    "decline_request": lambda p: answer_request(p, "decline"),
    "withdraw_request": lambda p: filled(apply(p), "/", "/withdraw/"),
    "dismiss_request": dismiss_request,
    "set_role": lambda p: filled(p.gm, f"{p.url}members/", f"{p.ana.seat.id}/role/", role="gm"),
    "close_seat": lambda p: filled(p.ana, f"{p.url}members/{p.ana.seat.id}/remove/"),
    "new_character": lambda p: filled(p.ana, f"{p.url}characters/new/", name="Nieves"),
    "new_npc": lambda p: filled(p.gm, f"{p.url}characters/npc/", name="Matón", count="2"),
    "edit_character": lambda p: filled(p.ana, f"{p.irene.get_absolute_url()}edit/", gear="Cuerda"),
    "edit_section": lambda p: filled(p.ana, f"{p.irene.get_absolute_url()}sheet/stats/", toughness="8 (2)"),
    "import_character": import_character,
    "copy_character": copy_character,
    "upload_image": lambda p: filled(p.ana, f"{p.url}images/"),
    "erase_entry": lambda p: filled(p.gm, f"{p.campaign.entries.latest('seq').get_absolute_url()}erase/"),
    "remove_scene": lambda p: filled(p.gm, f"{p.scene.get_absolute_url()}remove/"),
    "remove_campaign": lambda p: filled(p.gm, f"{p.url}remove/"),
    "bring_back_scene": lambda p: bring_back(p, p.scene.get_absolute_url()),
    "bring_back_campaign": lambda p: bring_back(p, p.url),
    "discord": lambda p: filled(p.gm, f"{p.url}discord/", address=WEBHOOK, scenes=[p.scene]),
    "disconnect_discord": disconnect_discord,
    "orders": lambda p: filled(p.ana, f"{p.irene.get_absolute_url()}orders/", blow="take"),
    "usual_orders": usual_orders,
    "prepared_turn": prepared_turn,
    "move": lambda p: filled(p.ana, p.move_url("free"), reason="x", expression="d6"),
}
# Pages that write nothing of a campaign's, whatever is sent to them.
READS = {
    *("news", "campaign", "scene", "live", "post", "revisions", "search", "waiting", "members", "image", "preview"),
    *("characters", "character", "export_character", "odds", "entry", "history", "history_csv", "ledger", "luck"),
    *("proof", "archive", "manual", "manual_page", "manual_picture", "health", "paste", "lore", "lore_page"),
    *("story", "cast_member", "prompt", "manifest", "service_worker", "offline", "awaiting", "progress"),
    *("tables", "invitation_image", "verifier"),
}
# With allauth's, these are about an account, and have their own tests.
OF_ACCOUNTS = {"preferences", "set_language", "recover", "new_recovery_code", "delete_account", "unsubscribe"}
OF_ACCOUNTS |= {"notices", "subscription", "try_device", "remove_device", "dismiss_loss"}


def everything(*, but=()):
    models = [model for app in ("games", "characters", "rolls") for model in apps.get_app_config(app).get_models()]
    return {model: list(model.objects.order_by("pk").values()) for model in models if model.__name__ not in but}


def test_every_route_is_accounted_for():
    names = {name for name in url_names(get_resolver()) if not name.startswith("account_")}
    assert names == WRITES.keys() | READS | OF_ACCOUNTS


@pytest.mark.parametrize("name", WRITES)
def test_a_form_sent_again_does_nothing_more_and_leads_to_the_same_page(savage, name):
    form = WRITES[name](savage)

    def send():
        return form.send({"image": SimpleUploadedFile("a.jpg", picture())} if name == "upload_image" else None)

    before, first = everything(but=["SentForm"]), send()
    assert first.resolver_match.url_name == name
    assert everything(but=["SentForm"]) != before
    after, second = everything(), send()
    assert everything() == after
    assert (second.status_code, second.get("Location")) == (first.status_code, first.get("Location"))


def test_the_other_routes_write_nothing(db):
    world = World()
    addresses, before = world.addresses(), everything(but=["Bookmark"])
    for name in READS:
        world.gm.client.post(addresses[name][0], {"nonce": new_nonce()})
    assert everything(but=["Bookmark"]) == before


def test_a_form_sent_many_times_at_the_same_moment_makes_one_campaign(transactional_db):
    user = UserFactory()
    fields = {"name": "Única", "system": "v5", "nonce": new_nonce()}
    responses = at_once(*[partial(client_of(user).post, "/campaigns/new/", fields) for _ in range(4)])
    assert {each["Location"] for each in responses} == {Campaign.objects.get().get_absolute_url()}


def test_edits_sent_at_the_same_moment_are_all_kept(transactional_db):
    party = Party("swade")
    url, dice = f"{party.irene.get_absolute_url()}sheet/traits/", {"strength": "d10", "notice": "d8"}
    forms = [open_form(member, url) for member in (party.gm, party.ana)]
    at_once(*[partial(form.send, **{trait: dice[trait]}) for form, trait in zip(forms, dice, strict=True)])
    party.irene.refresh_from_db()
    assert party.irene.sheet["traits"].items() >= dice.items()
