from argparse import ArgumentParser
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from games.locking import lock_campaign, stamp
from games.models import Post
from games.reading.erasing import PostWords
from games.services.posting import erase_post
from games.services.seating import operator_seat
from operations.management.confirmation import add_no_input, confirm


class Command(BaseCommand):
    help = "Erase a post's words and its rolls' reasons for good. The dice stay, and the ledger still verifies."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("uuid", type=UUID, help="from the post's link, /p/UUID/")
        add_no_input(parser)

    def handle(self, *, uuid: UUID, interactive: bool, **options: object) -> None:
        post = Post.objects.filter(uuid=uuid).first()
        if not post:
            raise CommandError(f"There is no post {uuid}.")
        if interactive:
            texts = [post.story, post.notes, *(quote.text for quote in PostWords(post).reasons)]
            quoted = ", ".join(repr(text) for text in texts if text)
            question = f"A post by {post.author.name} in {post.campaign.name!r} will lose its words: {quoted}."
            confirm(question, post.campaign.slug)
        with transaction.atomic():
            erase_post(seat=operator_seat(lock_campaign(post.campaign)), post=post)
            stamp(post.campaign)
        self.stdout.write("Erased.")
        for quote in PostWords(post).borrowed:
            original = post.campaign.entries.get(seq=quote.original).post
            assert original
            self.stdout.write(f"Entry {quote.seq} keeps {quote.author.name}'s words, from the post {original.uuid}.")
