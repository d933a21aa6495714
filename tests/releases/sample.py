"""What the demo lacks: an upload, mendings, an erasure, another system, and play stopped halfway."""

from io import BytesIO

from django.db import transaction
from PIL import Image

from accounts.models import User
from characters.models import Character
from characters.services import create_character
from games.ledger.draft import new_nonce
from games.locking import locked
from games.models import Campaign
from games.services import posting, recruiting
from games.services.images import store_image
from notifications.models import Following
from operations.demo import salvaje, vampiro
from operations.demo.troupe import Troupe
from rolls.pace.orders import StandingOrders, give_orders
from rolls.pace.preparing import prepare
from tests.factories import InvestigatorSheet
from tests.pace.table import with_story
from tests.party import as_fields

OTHER = "otro-sistema"
SLUGS = (salvaje.SLUG, vampiro.SLUG, OTHER)
PREPARED = "Apunto a la sombra."


def gather(slug):
    campaign = Campaign.objects.get(slug=slug)
    seats = {seat.user.username: seat for seat in campaign.seats.all()}
    cast = {
        each.speaker.name.split()[0]: each
        for each in Character.objects.filter(speaker__campaign=campaign)
        if each.speaker.name
    }
    return Troupe(seats.pop("directora"), seats, campaign.scenes.get(off_topic=False)), cast


def play_on():
    t, cast = gather(salvaje.SLUG)
    Image.new("RGB", (8, 8), "brown").save(picture := BytesIO(), "WEBP")
    t.say(None, f"El plano: ![]({store_image(seat=t.gm, content=picture.getvalue()).get_absolute_url()})")
    rolls = [
        t.do(cast["Irene"], "swade.trait", reason="Escuchar", trait="notice", visibility=each)
        for each in ("open", "private", "open")
    ]
    t.do(None, "correct", roll=rolls[0].seq, modifier=2)
    t.do(None, "reveal", roll=rolls[1].seq)
    t.do(None, "void", roll=rolls[2].seq, reason="Repetida")
    t.do(cast["Irene"], "appeal", roll=rolls[0].seq, reason="Era +4")
    with locked(t.gm) as seat:
        posting.erase_post(seat=seat, post=rolls[2].post)
    t.do(None, "swade.hurt", speaker=str(cast["Irene"].pk), reason="Un rebote", damage="9", toughness="5")
    t.do(cast["Tomás"], "swade.grenade", reason="Otro cartucho", damage="3d6")
    t.answer(t.awaited("swade.area"), "swade.area", victims=[str(cast["Irene"].pk)])

    t, cast = gather(vampiro.SLUG)
    t.do(cast["Lucía"], "v5.attack", reason="Un pulso", targets=str(cast["Anselmo"].pk), weapon="fists")
    t.do(
        None, "v5.task", reason="Huir", type="race", goal_1=9, pool_1="Destreza + Atletismo", team=str(cast["Lucía"].pk)
    )

    play_another_system()


def play_another_system():
    users = {user.username: user for user in User.objects.all()}
    t = Troupe.gather(users, scene="El sótano", name="La casa Ferrer", slug=OTHER, system="other", game="Horror")
    elvira = create_character(seat=t.players["ana"], name="Elvira", sheet=InvestigatorSheet())
    mateo = create_character(seat=t.players["bruno"], name="Mateo", sheet=InvestigatorSheet())
    t.say(None, "Algo se mueve detrás de @Elvira.")
    t.do(elvira, "free", story="Me vuelvo.", reason="Descubrir", expression="d100<=45")
    t.do(mateo, "free", reason="Cordura", expression="d100<=60", visibility="private")
    t.do(elvira, "other.count", counter=elvira.sheet["counters"][0]["id"], direction="loses", amount=3)
    t.do(None, "give_condition", speaker=elvira.pk, name="Asustada", to_0="all_dice", value_0="-2")
    t.do(None, "other.fight", combatants=[mateo.pk, elvira.pk], usual="d20", **initiatives(mateo, elvira))

    shot = {"speaker": elvira, "reason": "Revólver", "expression": "d10", **with_story(elvira, PREPARED)}
    prepare(seat=t.players["ana"], scene=t.scene, move="free", fields=as_fields({"nonce": new_nonce(), **shot}))
    with locked(t.players["ana"]):
        give_orders(elvira.speaker, StandingOrders(request="roll"))
    Following.objects.create(seat=t.players["ana"], level=Following.Level.EVERYTHING)

    Campaign.objects.filter(slug=OTHER).update(status="recruiting", listed=True, public=True, pace_days=2)
    newcomer = User.objects.create_user("carmen", is_demo=True)
    with transaction.atomic():
        recruiting.ask(user=newcomer, campaign=t.gm.campaign, text="¿Queda sitio?")


def initiatives(first, second):
    return {f"initiative_{first.pk}": 20, f"initiative_{second.pk}": 10}
