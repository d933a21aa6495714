"""Removing a scene or a campaign made by mistake. An empty one goes for good, and any other is put away."""

from django.utils.translation import gettext as _

from games.ledger.erasure import erase_texts
from games.locking import stamp
from games.models import Campaign, Scene, Seat
from games.services import publishing, seating
from operations.deletion.accounts import erase_images
from operations.deletion.prose import erase_prose
from rolls.engine import reminders
from rolls.models import Fight


def is_empty_scene(scene: Scene) -> bool:
    """Every entry of a scene is in one of its posts."""
    return not scene.posts.exists()


def is_empty_campaign(seat: Seat) -> bool:
    """Nothing was posted, it has no lore, and nobody but this seat's user ever sat at it."""
    others = seat.campaign.seats.exclude(user=seat.user).exclude(role=Seat.Role.OPERATOR)
    return not (seat.campaign.posts.exists() or seat.campaign.lore.exists() or others.exists())


def unsettled_in(scene: Scene) -> list[str]:
    """What can be settled in this scene alone, and would hold its characters up in every other."""
    owed = scene.prompts.filter(closed_at=None, kind__in=reminders.of_state()).select_related("speaker")
    unsettled = [prompt.label for prompt in owed]
    if Fight.objects.filter(scene=scene).exists():
        unsettled.append(_("The fight has not ended"))
    return unsettled


def set_put_away(*, seat: Seat, scene: Scene | None, put_away: bool) -> None:
    """With no scene, it is the whole campaign. The caller holds its lock, as for the rest."""
    if scene:
        Scene.objects.filter(pk=scene.pk).update(put_away=put_away)
    else:
        if put_away:
            publishing.shut(seat.campaign)
        Campaign.objects.filter(pk=seat.campaign_id).update(put_away=put_away)
    stamp(seat.campaign)


def delete_empty_scene(scene: Scene) -> None:
    scene.prompts.all().delete()
    scene.delete()
    stamp(scene.campaign)


def dissolve_empty_campaign(seat: Seat) -> None:
    """The site may not delete an entry, so the ledger stays, with no words and nobody who can reach it."""
    campaign = seat.campaign
    seats = list(campaign.seats.all())
    for scene in campaign.scenes.all():
        delete_empty_scene(scene)
    erase_prose(campaign, seats)
    erase_images(seats)
    named = campaign.entries.filter(text__isnull=False, speaker__isnull=False)
    erase_texts(seat=seat, seqs=named.values_list("seq", flat=True))
    campaign.speakers.update(name="")
    campaign.invitations.all().delete()
    publishing.shut(campaign)
    seating.vacate(seat)
    # The slug is freed for the campaign that its GM meant to make.
    Campaign.objects.filter(pk=campaign.pk).update(
        name="", game="", slug=f"removed-{campaign.id.hex}", status=Campaign.Status.FINISHED, put_away=True
    )
