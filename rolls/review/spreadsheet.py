"""The history as a CSV file that a Spanish Excel opens as it is: a BOM, semicolons, CRLF."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.audience import Reader
from games.lazy_text import LazyText
from games.long_work.progress import Progress
from games.models import Entry
from rolls.cards.drawing import card_of
from rolls.cards.parts import name_in
from rolls.catalogue.base import KINDS
from rolls.review.corrections import roller_of
from rolls.review.facts import facts_of
from rolls.review.flags import flags_of
from rolls.review.history import secrecy
from rolls.review.quoting import lines_text
from rolls.scene.entries import EntryView, views_of

BATCH = 500


def csv_lines(reader: Reader, entries: QuerySet[Entry], progress: Progress) -> Iterator[str]:
    progress.expect(entries.count())
    entries = entries.select_related("text", "seat__user", "root__seat__user", "post")
    # A private roll of a character that changed hands may be from a scene that the reader does not know of.
    scenes = dict(reader.scenes().values_list("id", "title"))
    headings = [_("No."), _("Date"), _("Player"), _("Character"), _("Scene"), _("Type"), _("Reason")]
    headings += [_("Dice"), _("Outcome"), _("Visibility"), _("Status"), _("Receipt")]
    headings += [_("Trait"), _("Weapon"), pgettext("column", "Target"), _("Pool"), _("Difficulty"), _("Flags")]
    yield "\ufeff" + _csv([headings])
    batch = list(entries[:BATCH])
    while batch:
        # A flag can rest on a hidden roll or on someone's sheet.
        flags = flags_of(batch) if reader.is_gm else {}
        yield _csv([_row(each, scenes, flags.get(each.entry.id, [])) for each in views_of(reader, batch)])
        progress.advance(len(batch))
        batch = list(entries.filter(seq__lt=batch[-1].seq)[:BATCH])


def _row(shown: EntryView, scenes: Mapping[int, str], flags: Sequence[LazyText]) -> list[object]:
    entry, card, facts = shown.entry, card_of(shown.entry), facts_of(shown.entry)
    return [
        entry.seq,
        f"{timezone.localtime(entry.at):%Y-%m-%d %H:%M:%S}",
        roller_of(entry).name,
        name_in(entry, str(entry.speaker_id)) if entry.speaker_id else "",
        scenes.get(entry.post.scene_id, "") if entry.post else "",
        KINDS[entry.kind].spec.label,
        entry.reason,
        " | ".join(lines_text(card)),
        card.verdict,
        ", ".join(map(str, secrecy(shown))) or entry.get_visibility_display(),
        " | ".join([*map(str, card.remarks), *(mark for mark, _seq in shown.marks)]),
        entry.receipt,
        " + ".join(facts.traits),
        facts.weapon,
        " | ".join(facts.targets),
        facts.pool,
        " | ".join(map(str, facts.difficulties)),
        " | ".join(map(str, flags)),
    ]


def _csv(rows: Sequence[Sequence[object]]) -> str:
    text = StringIO()
    csv.writer(text, delimiter=";", quoting=csv.QUOTE_ALL).writerows(
        [_inert(str(cell)) for cell in row] for row in rows
    )
    return text.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(tuple("=+-@＝＋－＠")) or cell.startswith(("\t", "\r")) else cell
