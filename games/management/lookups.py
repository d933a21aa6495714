"""What the commands' arguments name."""

from argparse import ArgumentParser

from django.core.management import CommandError

from accounts.management.lookups import user_named
from games.audience import Reader
from games.models import Campaign


def campaign_named(slug: str) -> Campaign:
    if campaign := Campaign.objects.filter(slug=slug).first():
        return campaign
    raise CommandError(f"There is no campaign with the slug {slug!r}.")


def add_reader_option(parser: ArgumentParser) -> None:
    parser.add_argument("--as", dest="username", help="only what this member may see; the GM's view by default")


def reader_named(slug: str, username: str | None) -> Reader:
    campaign = campaign_named(slug)
    if not username:
        return Reader.as_gm(campaign)
    if seat := campaign.seats.filter(user=user_named(username), closed_at=None).first():
        return Reader(seat)
    raise CommandError(f"{username!r} has no seat in {slug}.")
