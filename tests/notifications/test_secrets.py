"""Every channel of every member, while each kind of secret is made."""

import json

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from notifications.models import Following
from tests.notifications.services import WEBHOOK, Phone, connect, follow
from tests.site.world import MEMBERS, World


class WatchedWorld(World):
    """The worker runs before each secret is planted, so that no notice is left out of a burst."""

    def __init__(self, services, smtp):
        self.services, self.smtp, self.phones = services, smtp, {}
        super().__init__()
        for _ in range(3):
            services.work()

    def _plant_characters(self):
        members = {"gm": self.gm, "owner": self.ana, "player": self.bruno, "spectator": self.fan}
        for role, member in (members | {"removed": self.removed}).items():
            self.phones[role] = Phone(self.services).subscribe(member)
            EmailAddress.objects.create(user=member.user, email=f"{role}@example.org", verified=True, primary=True)
        for member in members.values():
            follow(member, Following.Level.EVERYTHING)
        User.objects.filter(pk__in=[self.bruno.user.pk, self.fan.user.pk]).update(mail="daily")
        connect(self)
        super()._plant_characters()

    def mark(self, name, audience):
        self.services.work()
        return f"{super().mark(name, audience)} @director @Tomás @fan @expelled"


@pytest.mark.django_db
def test_no_secret_reaches_a_channel_that_it_should_not(services, smtp):
    world = WatchedWorld(services, smtp)
    told = {role: json.dumps(phone.notices()) for role, phone in world.phones.items()}
    for mail in smtp.collect():
        told[mail["To"].partition("@")[0]] += mail["Subject"] + mail.get_content()
    discord = " ".join(call.body.decode() for call in services.collect(WEBHOOK))
    # Both were for everyone when the worker came by.
    secrets = {
        marker: who for marker, who in world.audiences.items() if marker not in ("markerwithdrawnx", "markerdraftx")
    }
    for role, text in told.items():
        assert [marker for marker, audience in secrets.items() if marker in text and role not in audience] == [], role
    assert [marker for marker, audience in secrets.items() if marker in discord and audience != MEMBERS] == []
    assert ("markerwhisperx" in told["gm"], "markerchosenx" in told["player"]) == (True, True)
    assert ("markeraloudx" in discord, "markeropenx" in discord) == (True, True)
    assert told["removed"] == "[]"
