"""What the demo lacks: an upload, mendings, an erasure, and play stopped halfway."""

from io import BytesIO

from PIL import Image

from characters.models import Character
from games.locking import locked
from games.models import Campaign
from games.services import posting
from games.services.images import store_image
from operations.demo import salvaje, vampiro
from operations.demo.troupe import Troupe

SLUGS = (salvaje.SLUG, vampiro.SLUG)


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
