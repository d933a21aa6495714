import pytest

from notifications.addresses import discord_webhook, may_be_called, push_service

HOOK = "https://discord.com/api/webhooks/123/a-B_9"


@pytest.mark.parametrize(
    ("endpoint", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/dXk:APA91b-x_Y", "Google"),
        ("https://jmt17.google.com/fcm/send/abc", "Google"),
        ("https://web.push.apple.com/QGx1", "Apple"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAA=", "Mozilla"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%3d", "Microsoft"),
    ],
)
def test_a_browsers_endpoint_is_known(endpoint, service):
    assert push_service(endpoint) == service


@pytest.mark.parametrize(
    ("pasted", "address"),
    [
        (HOOK, HOOK),
        (f"{HOOK}/", HOOK),
        (HOOK.replace("discord.com/api", "canary.discordapp.com/api/v10"), HOOK),
        (f"{HOOK}?thread_id=77", f"{HOOK}?thread_id=77"),
    ],
)
def test_a_webhook_is_stored_in_one_form(pasted, address):
    assert discord_webhook(pasted) == address


@pytest.mark.parametrize("good", [HOOK, "https://web.push.apple.com/api/webhooks/123/a"])
@pytest.mark.parametrize(
    ("part", "replacement"),
    [
        ("https", "http"),
        (".com/", ".com.example.org/"),
        (".com/", ".com@example.org/"),
        (".com/", ".com:8443/"),
        (".com/", ".com\\.example.org/"),
        (".com/", ".com./"),
        ("//", "//example.org/"),
        ("//", "//example.org#"),
        ("//", "//example.org?"),
        ("//", "//user@"),
        ("https", " https"),
        ("/123/", "/123/\n"),
        ("123", "１２３"),
    ],
)
def test_nothing_else_is_called(good, part, replacement):
    assert may_be_called(good)
    assert not may_be_called(good.replace(part, replacement))


@pytest.mark.parametrize(
    "address", ["", f"{HOOK}/github", f"{HOOK}/../../users", "https://notdiscord.com/api/webhooks/1/a"]
)
def test_nor_is_any_other_part_of_discord(address):
    assert not may_be_called(address)
