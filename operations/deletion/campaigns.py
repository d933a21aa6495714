"""Deleting a campaign: the one time that entries leave a ledger."""

import shutil
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Model, QuerySet

from characters.models import Character
from games.ledger import guards
from games.ledger.erasure import scrub_files
from games.locking import lock_campaign
from games.models import Campaign, Change, EntryText, Link, Submission

BATCH = 500


@transaction.atomic
def delete_campaign(*, campaign: Campaign) -> None:
    campaign = lock_campaign(campaign)
    uploads = Path(settings.MEDIA_ROOT, str(campaign.id))
    with guards.lifted():
        for rows in _contents(campaign):
            # Django loads what it deletes.
            while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
                rows.model._default_manager.filter(pk__in=batch).delete()
        campaign.delete()
    if uploads.exists():
        transaction.on_commit(partial(shutil.rmtree, uploads))
    transaction.on_commit(scrub_files)


def _contents(campaign: Campaign) -> list[QuerySet[Model]]:
    """The campaign's rows, in an order that their foreign keys allow deleting."""
    return [
        campaign.prompts.all(),
        Link.objects.filter(source__campaign=campaign),
        Change.objects.filter(entry__campaign=campaign),
        EntryText.objects.filter(entry__campaign=campaign),
        # A chain is deleted from its end: the root matches only once its later entries are gone.
        campaign.entries.filter(follow_ups=None),
        Submission.objects.filter(seat__campaign=campaign),
        campaign.posts.all(),
        campaign.scenes.all(),
        campaign.lore.all(),
        Character.objects.filter(speaker__campaign=campaign),
        campaign.speakers.all(),
        campaign.images.all(),
        campaign.seats.all(),
    ]
