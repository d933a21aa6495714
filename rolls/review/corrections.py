"""A correction is written from the GM's seat, but it is still its roller's roll: the same dice, read again."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Entry, Link, Relation, Seat


def is_correction() -> Q:
    """A reroll replaces a roll too, but also repeats it."""
    links = Link.objects.filter(source=OuterRef("id"))
    replaces, repeats = links.filter(relation=Relation.REPLACES), links.filter(relation=Relation.REPEATS)
    return Q(Exists(replaces), ~Exists(repeats), is_roll=True, root__isnull=False)


def made_by(seat: str) -> Q:
    correction = is_correction()
    return (Q(seat=seat) & ~correction) | (Q(root__seat=seat) & correction)


def thrown_id(entry: Entry) -> int:
    return entry.chain_id if "corrects" in entry.data else entry.id


def roller_of(entry: Entry) -> Seat:
    if "corrects" in entry.data and entry.root:
        return entry.root.seat
    return entry.seat


def uncorrected(visible: QuerySet[Entry]) -> Q:
    """Leaves out the versions that a correction replaced, unless the reader cannot see that correction."""
    corrections = visible.filter(
        is_correction(), links_out__target=OuterRef("id"), links_out__relation=Relation.REPLACES, kind=OuterRef("kind")
    )
    return ~Q(Exists(corrections))
