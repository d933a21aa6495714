"""A campaign with a marker planted in every kind of secret, and every address of the site within it."""

from urllib.parse import urlencode

from django.test import Client
from django.urls import reverse

from characters.models import Character
from characters.services import edit_page, edit_sheet
from games.ledger.draft import new_nonce
from games.models import Campaign, LorePage, Prompt, Scene, Seat
from games.services import casting, lore, posting, recruiting, seating
from games.services.images import store_image
from notifications.models import Webhook
from rolls.catalogue.base import MOVES, belongs
from rolls.catalogue.prompts import Blind, Request
from rolls.models import Combatant
from rolls.pace.orders import give_orders
from rolls.pace.preparing import prepare
from rolls.swade.orders import Orders
from tests.factories import FighterSheet, UserFactory
from tests.pace.table import with_story
from tests.party import Party, as_fields, client_of

# Typed after every marker. No page may let it become an element or an attribute.
HOSTILE = """<x-evil>" hx-evil="1"""
GM = {"gm"}
OWNER = GM | {"owner"}
PLAYERS = OWNER | {"player"}
# A visitor has no account, and comes while the campaign is public. An applicant comes while it is only listed.
MEMBERS = PLAYERS | {"spectator", "visitor"}
LISTED = MEMBERS | {"applicant"}


class World(Party):
    def __init__(self):
        super().__init__("swade", FighterSheet)
        self.audiences = {}
        self.fan, self.removed = self.invite("fan", Seat.Role.SPECTATOR), self.invite("expelled")
        seating.close_seat(seat=self.gm.seat, member=self.removed.seat)
        Scene.objects.filter(pk=self.scene.pk).update(open_to_spectators=True, title=self.mark("scene", MEMBERS))
        self._plant_listing()
        self._plant_characters()
        self._plant_posts()
        self._plant_rolls()
        self._plant_what_is_decided_ahead()
        self._plant_lore()
        self._plant_maps()
        self._plant_channels()
        self.audiences |= {each.token: GM for each in self.campaign.invitations.all()}
        self.audiences |= {seat.pending_seed: set() for seat in self.campaign.seats.all()}

    def mark(self, name, audience):
        self.audiences[f"marker{name}x"] = audience
        return f"marker{name}x {HOSTILE}"

    def visitors(self):
        members = {
            "gm": self.gm,
            "owner": self.ana,
            "player": self.bruno,
            "spectator": self.fan,
            "removed": self.removed,
        }
        users = {role: member.user for role, member in members.items()} | {"outsider": UserFactory()}
        clients = {role: (lambda user=user: client_of(user)) for role, user in users.items()}
        return clients | {"anonymous": Client, "visitor": self._visitor, "applicant": self._applicant}

    def _visitor(self):
        Campaign.objects.update(public=True, listed=True)
        return Client()

    def _applicant(self):
        Campaign.objects.update(listed=True)
        return client_of(self.applicant)

    def _plant_listing(self):
        """It was listed once, and someone asked for a seat."""
        pitch = f"{self.mark('front', LISTED)} ![]({self._picture('pitchimage', LISTED).get_absolute_url()})"
        cover = self._picture("cover", LISTED)
        Campaign.objects.update(front_page=pitch, cover=cover, name=f"Partida {HOSTILE}", listed=True)
        self.applicant = UserFactory()
        recruiting.ask(user=self.applicant, campaign=self.campaign, text=self.mark("plea", GM | {"applicant"}))
        self.seat_request = self.applicant.seat_requests.get()
        Campaign.objects.update(listed=False)

    def _plant_characters(self):
        mark = self.mark
        self.lurker = self.npc(mark("npc", GM), scenes=[], description=mark("npcstory", GM), sheet=FighterSheet())
        self.npcs_scene = casting.save_scene(seat=self.gm.seat, scene=Scene(title=mark("aside", GM)), cast=[])
        words = {"gear": mark("gear", OWNER), "notes": mark("notes", OWNER), "description": mark("looks", MEMBERS)}
        edit_page(seat=self.ana.seat, character=self.irene, name=mark("name", MEMBERS), **words)
        weapon = {"name": mark("weapon", OWNER), "damage": "2d6"}
        edit_sheet(
            seat=self.ana.seat, character=self.irene, changes={"weapons": [weapon], "edges": mark("edge", OWNER)}
        )
        edit_page(seat=self.gm.seat, character=self.villain, notes=mark("npcnotes", GM))

    def _plant_channels(self):
        mark, user = self.mark, self.ana.user
        self.device = user.devices.create(name=mark("device", {"owner"})[:60], endpoint=mark("endpoint", set()))
        self.loss = user.losses.create(device=mark("lost", {"owner"})[:60])
        Webhook.objects.get_or_create(
            campaign=self.campaign, defaults={"owner": self.gm.seat, "address": mark("webhook", set())}
        )

    def _plant_posts(self):
        mark = self.mark
        self.image = store_image(seat=self.ana.seat, content=mark("image", OWNER).split()[0].encode())
        self.ana.write(mark("aloud", MEMBERS), notes=mark("aloudnotes", MEMBERS))
        self.ana.write(
            f"{mark('whisper', OWNER)} ![]({self.image.get_absolute_url()})",
            notes=mark("whispernotes", OWNER),
            audience="gm",
        )
        self.gm.write(mark("chosen", PLAYERS), audience="chosen", to=[self.irene, self.tomas])
        self.gm.write(mark("gmonly", GM), audience="gm")
        posting.withdraw_post(seat=self.ana.seat, post=self.ana.write(mark("withdrawn", GM)))
        posting.edit_post(seat=self.ana.seat, post=self.ana.write(mark("draft", GM)), story="Mejor así", notes="")
        self.scene, main = self.npcs_scene, self.scene
        self.gm.write(mark("offstage", GM))
        self.scene = main

    def _plant_rolls(self):
        mark, trait = self.mark, {"trait": "notice", "wild": True}
        self.gm.do("swade.session")
        self.ana.do("swade.trait", reason=mark("open", MEMBERS), **trait)
        self.ana.do("swade.trait", reason=mark("whispered", OWNER), audience="gm", **trait)
        self.private = self.ana.do("swade.trait", reason=mark("private", OWNER), visibility="private", **trait)
        self.blind = self.ana.do("swade.trait", reason=mark("blind", GM), visibility="blind", **trait)
        self.gm.do("annotate", roll=self.private, reason=mark("annotation", OWNER))
        self.gm.do("annotate", roll=self.blind, reason=mark("blindnote", GM))
        self.gm.do("swade.adjust", speaker=self.irene, fatigue=1, reason=mark("state", OWNER))
        self.gm.do("swade.request", reason=mark("request", OWNER), asked=[self.irene], visibility="private", **trait)
        self._plant_folded_lines()
        # A body holds no words, so its seed stands for its dice.
        self.audiences |= {self.private.data["seed"]: OWNER, self.blind.data["seed"]: GM}

    def _plant_folded_lines(self):
        """Secrets that a scene draws beneath a roll that everyone reads."""
        mark, trait = self.mark, {"trait": "notice", "wild": True}
        self.ana.write(mark("turn", MEMBERS))
        self.ana.do("swade.trait", reason=mark("joined", OWNER), visibility="private", **trait)
        self.gm.do("swade.hurt", speaker=self.irene, reason=mark("hurt", MEMBERS), damage=5, toughness=5)
        blow = self.ana.answer("swade.blow", "swade.accept")
        self.gm.do("annotate", roll=blow, reason=mark("blownote", OWNER))
        self.audiences[blow.data["seed"]] = OWNER

    def _plant_what_is_decided_ahead(self):
        mark = self.mark
        self.gm.do("fight", combatants=[self.irene, self.tomas, self.villain])
        # Whatever was dealt, Tomás is first.
        Combatant.objects.update(rank=1)
        Combatant.objects.filter(speaker=self.tomas.pk).update(rank=2)
        Prompt.objects.filter(kind="turn").delete()
        for member, character, audience in ((self.ana, self.irene, OWNER), (self.gm, self.villain, GM)):
            key = f"prepared{len(audience)}"
            story = with_story(character, mark(f"{key}story", audience), notes=mark(f"{key}notes", audience))
            fields = {"speaker": character, "reason": mark(f"{key}reason", audience), "expression": "d6", **story}
            prepare(seat=member.seat, scene=self.scene, move="free", fields=as_fields({"nonce": new_nonce(), **fields}))
        give_orders(self.irene.speaker, Orders(blow="soak", soak_from=4, soak_keeping=5))
        self.audiences["a partir de 4 heridas"] = OWNER

    def _picture(self, name, audience):
        return store_image(seat=self.gm.seat, content=self.mark(name, audience).split()[0].encode())

    def _plant_lore(self):
        for key, audience in {"members": MEMBERS, "players": PLAYERS, "chosen": OWNER, "gm": GM}.items():
            image = self._picture(f"{key}loreimage", audience).get_absolute_url()
            title, text = self.mark(f"{key}loretitle", audience), self.mark(f"{key}loretext", audience)
            page = LorePage(title=title, text=f"{text} ![{HOSTILE}]({image})", audience=key)
            lore.save_page(seat=self.gm.seat, page=page, readers=[self.irene.speaker])
            self.audiences[str(page.id)] = audience
        page = LorePage(title=self.mark("putawaylore", GM), put_away=True)
        lore.save_page(seat=self.gm.seat, page=page)

    def _plant_maps(self):
        Scene.objects.filter(pk=self.scene.pk).update(map=self._picture("map", MEMBERS))
        Scene.objects.filter(pk=self.npcs_scene.pk).update(map=self._picture("asidemap", GM))

    def addresses(self):
        """For each URL's name, the addresses to try."""
        slug = self.campaign.slug
        scenes = [(slug, scene.slug) for scene in (self.scene, self.npcs_scene)]
        posts = [(post.uuid,) for post in self.campaign.posts.all()]
        characters = [(slug, each.pk) for each in Character.objects.exclude(speaker__kind="narrator")]
        pages = [(slug, page.id) for page in self.campaign.lore.all()]
        seats = [(slug, self.ana.seat.id)]
        arguments = {
            **{key: [()] for key in ANYWHERE},
            **{key: [(slug,)] for key in IN_CAMPAIGN},
            **dict.fromkeys(("scene", "live", "compose", "first_unread", "edit_scene", "move_scene"), scenes),
            **dict.fromkeys(("story", "remove_scene", "bring_back_scene", "usual_orders"), scenes),
            **dict.fromkeys(("post", "edit_post", "withdraw_post", "erase_post", "revisions"), posts),
            **dict.fromkeys(OF_CHARACTER, characters),
            "prepared_turn": [(*scenes[0], each.id) for each in self.scene.prepared_turns.all()],
            "lore_page": pages,
            **dict.fromkeys(CHANGING_LORE, pages[-2:]),
            **dict.fromkeys(("set_role", "close_seat"), seats),
            "edit_section": [(*each, key) for each in characters[:1] for key in ("weapons", "edges")],
            "cast_member": [(*scenes[0], each.pk) for each in (self.irene, self.villain, self.lurker)],
            "entry": [(slug, seq) for seq in self.campaign.entries.values_list("seq", flat=True)],
            "nudge": [(slug, each.id) for each in self.campaign.prompts.all()],
            "prompt": [(*scenes[0], each.id) for each in self.campaign.prompts.all()],
            **{key: [(self.device.id,)] for key in ("try_device", "remove_device")},
            "dismiss_loss": [(self.loss.id,)],
            "erase_entry": [(slug, self.private.seq)],
            **{key: [(slug, self.seat_request.id)] for key in ("accept_request", "decline_request")},
            **{key: [(self.seat_request.id,)] for key in ("withdraw_request", "dismiss_request")},
            "invitation_image": [("wrong", self.image.id)],
            "manual_page": [("gm",)],
            "manual_picture": [("news",)],
            "invitation": [(slug, "player")],
            "image": [(image.id,) for image in self.campaign.images.all()],
            **{key: [("wrong",)] for key in BY_TOKEN},
            "account_reset_password_from_key": [("1", "wrong")],
        }
        addresses = {name: [reverse(name, args=each) for each in every] for name, every in arguments.items()}
        addresses["search"] = [f"{addresses['search'][0]}?q=marker"]
        addresses["history"] += [f"{addresses['history'][0]}?{name}=marker" for name in ("words", "trait")]
        return addresses | self._moves()

    def _moves(self):
        contexts = {
            "plain": [{"speaker": self.irene.pk}],
            "roll": [{"roll": roll.seq} for roll in (self.private, self.blind)],
            "prompt": [{"prompt": each.id} for each in self.campaign.prompts.all()],
        }
        moves = []
        for name, command in MOVES.items():
            move = command.spec
            if belongs(name, "swade"):
                wanted = {"roll" if move.on_roll else "plain"} | (
                    {"prompt"} if {Request, Blind} & set(move.answers) else set()
                )
                moves += [
                    f"{self.move_url(name)}?{urlencode(each)}" for key in sorted(wanted) for each in contexts[key]
                ]
        return {"move": moves, "odds": [each.replace("/?", "/odds/?") for each in moves if "swade.trait" in each]}


ANYWHERE = [
    *("delete_account", "health", "manual", "paste", "progress", "tables", "verifier"),
    *("manifest", "service_worker", "offline", "notices", "awaiting", "subscription"),
    *("news", "new_campaign", "preview", "preferences", "set_language", "recover", "new_recovery_code"),
    *(
        "account_login",
        "account_logout",
        "account_signup",
        "account_inactive",
        "account_email",
        "account_reauthenticate",
    ),
    *("account_confirm_reauthentication_code", "account_request_reauthentication_code"),
    *("account_change_password", "account_set_password", "account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key_done", "account_email_verification_sent", "account_confirm_login_code"),
]
IN_CAMPAIGN = [
    *("archive", "import_character", "remove_campaign", "bring_back_campaign"),
    *("campaign", "edit_campaign", "start_campaign", "new_scene", "search", "waiting", "members", "upload_image"),
    *("characters", "new_character", "new_npc", "history", "history_csv", "ledger", "luck", "proof"),
    *("lore", "new_lore_page", "discord", "disconnect_discord", "openness", "table"),
]
OF_CHARACTER = ["character", "edit_character", "export_character", "copy_character", "orders"]
CHANGING_LORE = ["edit_lore_page", "move_lore_page", "put_away_lore_page", "bring_back_lore_page"]
BY_TOKEN = ["join", "unsubscribe", "account_confirm_email"]
