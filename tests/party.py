"""The fixed cast of most tests: a GM, two players with a character each, and an NPC, in one scene."""

from functools import cached_property

from django.test import Client

from characters.models import Character
from characters.services import create_character
from games.audience import Reader, prompts_awaiting
from games.ledger.draft import new_nonce
from games.models import Invitation, Post, Seat
from games.services import seating
from rolls.dialogs.sending import submit
from tests.factories import UserFactory


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def as_fields(fields):
    """Characters, prompts and entries become what a form would send for them."""

    def sent(value):
        if isinstance(value, list):
            return [sent(each) for each in value]
        return "on" if value is True else str(getattr(value, "seq", getattr(value, "pk", value)))

    return {name: sent(value) for name, value in fields.items() if value is not None and value is not False}


class Member:
    def __init__(self, party, seat):
        self.party, self.seat, self.user = party, seat, seat.user
        self.character = None

    @cached_property
    def client(self):
        return client_of(self.user)

    @property
    def reader(self):
        return Reader(Seat.objects.get(pk=self.seat.pk))

    def do(self, move, /, **fields):
        """Make a move through the play service, and give the first entry of its post, if any."""
        fields = as_fields({"nonce": new_nonce(), **fields})
        post = submit(seat=self.seat, scene=self.party.scene, move=move, fields=fields, paced=False)
        return post and post.entries.earliest("seq")

    def send(self, move, /, headers=None, **fields):
        """Make a move as a page would."""
        return self.client.post(self.party.move_url(move), as_fields({"nonce": new_nonce(), **fields}), headers=headers)

    def write(self, story, **fields):
        speaker = self.character or self.party.campaign.speakers.get(kind="narrator")
        fields = as_fields({"nonce": new_nonce(), "speaker": speaker, "story": story, **fields})
        response = self.client.post(f"{self.party.scene.get_absolute_url()}post/", fields)
        assert response.status_code == 302, response.context["form"].errors
        return Post.objects.latest("id")

    def awaited(self, kind=None):
        prompts = prompts_awaiting([self.reader.seat])
        return list(prompts.filter(kind=kind) if kind else prompts)

    def answer(self, kind, move, /, **fields):
        return self.do(move, prompt=self.awaited(kind)[0], **fields)

    def page(self, url=None):
        response = self.client.get(url or self.party.scene.get_absolute_url(), follow=True)
        assert response.status_code == 200
        return response.getvalue().decode()


class Party:
    def __init__(self, system, sheet=lambda: None):
        self.gm = Member(
            self,
            seating.create_campaign(user=UserFactory(username=f"gm_{system}"), name=f"Partida {system}", system=system),
        )
        self.campaign = self.gm.seat.campaign
        self.url = self.campaign.get_absolute_url()
        self.scene = self.campaign.scenes.get(off_topic=False)
        self.ana, self.bruno = self.invite(f"ana_{system}"), self.invite(f"bruno_{system}")
        # A test deals the bennies that it needs.
        self.state_at_first = {"bennies": 0} if system == "swade" else {}
        self.irene, self.tomas = self.cast(self.ana, "Irene", sheet()), self.cast(self.bruno, "Tomás", sheet())
        self.villain = self.npc("Orduña", sheet=sheet())

    def cast(self, member, name, sheet):
        member.character = create_character(seat=member.seat, name=name, sheet=sheet, state=self.state_at_first)
        return member.character

    def invite(self, username, role=Seat.Role.PLAYER):
        invitation, _ = Invitation.objects.get_or_create(campaign=self.campaign, role=role)
        return Member(self, seating.join(user=UserFactory(username=username), invitation=invitation))

    def npc(self, name, **details):
        return create_character(
            seat=self.gm.seat, name=name, npc=True, **{"scenes": [self.scene], "state": self.state_at_first, **details}
        )

    def move_url(self, move):
        return f"{self.scene.get_absolute_url()}do/{move}/"

    def state(self, character):
        """The fields that are not empty."""
        return {field: value for field, value in Character.objects.get(pk=character.pk).state.items() if value}
