"""The composer's text, when it is sent with a move and not by itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext as _

from games.errors import Refusal
from games.form_data import as_data
from games.forms import PostForm
from games.locking import AlreadySent, earlier_submission, fingerprint_of, nonce_of
from games.models import Post, Submission
from games.reading.scene_view import SceneView
from games.services.posting import Story

# A move's form holds the composer's fields under this prefix, since it has a nonce and a speaker of its own.
PREFIX = "post-"


@dataclass
class Composed:
    """It counts as that composer having been sent, so that sending it again, either way, posts nothing more."""

    scene_view: SceneView
    fields: dict[str, object]

    @classmethod
    def within(cls, scene_view: SceneView, sent: Mapping[str, object]) -> Self:
        fields = {name.removeprefix(PREFIX): value for name, value in sent.items() if name.startswith(PREFIX)}
        return cls(scene_view, fields if sent.get("with_story") else {})

    @property
    def has_words(self) -> bool:
        return any(str(self.fields.get(name, "")).strip() for name in ("story", "notes"))

    def hidden_fields(self) -> Iterator[tuple[str, object]]:
        for name, sent in self.fields.items():
            for value in sent if isinstance(sent, list) else [sent]:
                yield PREFIX + name, value

    def story(self) -> Story | None:
        """None if there are no words, or if they have been posted already. The caller holds the campaign's lock."""
        if not self.has_words:
            return None
        try:
            if earlier_submission(self.scene_view.reader.seat, self.fields):
                return None
        except AlreadySent:
            message = _("Your text was posted before your latest changes. Roll without it, and then edit that post.")
            raise Refusal(message) from None
        form = PostForm(as_data(self.fields), scene_view=self.scene_view)
        if not form.is_valid():
            reasons = " ".join(str(error) for errors in form.errors.values() for error in errors)
            raise Refusal(_("Your text cannot be posted, so nothing was rolled: %(reasons)s") % {"reasons": reasons})
        return form.written

    def mark_sent(self, post: Post | None) -> None:
        seat, fields = self.scene_view.reader.seat, self.fields
        Submission.objects.create(seat=seat, nonce=nonce_of(fields), fingerprint=fingerprint_of(fields), post=post)
