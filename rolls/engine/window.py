"""How long a roll can be rolled again: until play moves on from it."""

from games.models import Entry, Scene, Visibility
from rolls.engine import watermarks
from rolls.engine.chains import Chain, voided

# A roll's own rerolls and rouse check have a root. One that the GM made in secret is no act of the character's.
_ACTS = Entry.objects.filter(~voided(), is_roll=True, root=None).exclude(visibility=Visibility.BLIND, by_proxy=True)


def is_open(scene: Scene, chain: Chain) -> bool:
    if chain.is_void or chain.built_on:
        return False
    roll = chain.root
    if watermarks.MOVED_ON in watermarks.events_after(scene, roll.speaker_id, roll.seq - 1):
        return False
    return not _ACTS.filter(speaker=roll.speaker_id, seq__gt=roll.seq).exists()
