from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from games.locking import lock_campaign, stamp
from games.models import Post
from games.services.posting import erase_post
from games.services.seating import operator_seat


class Command(BaseCommand):
    help = "Erase a post's words and its rolls' reasons for good. The dice stay, and the ledger still verifies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("uuid", type=UUID, help="from the post's link, /p/UUID/")

    @transaction.atomic
    def handle(self, *, uuid: UUID, **options: Any) -> None:
        post = Post.objects.filter(uuid=uuid).first()
        if not post:
            raise CommandError(f"There is no post {uuid}.")
        erase_post(seat=operator_seat(lock_campaign(post.campaign)), post=post)
        stamp(post.campaign)
        self.stdout.write("Erased.")
