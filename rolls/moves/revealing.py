"""Opening hidden rolls to the scene, one or all at once."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry, Link, Relation, Visibility
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card
from rolls.catalogue import commands, details
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine.follow_ups import with_their_versions
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.moves.mending import MendingForm, require_mendable

REVEALED_AT_ONCE = 100


@dialog(commands.Reveal)
class RevealForm(MendingForm):
    submit = _("Reveal")
    notice = _(
        "Everyone in the scene will see the dice, the reason and your notes and mends, for good. "
        "Story text and requests for a correction stay hidden."
    )


@plays(commands.Reveal)
def reveal_one(play: Play, command: commands.Reveal) -> None:
    require_mendable(play, play.intent.chain, commands.Reveal)
    reveal(play, [play.intent.chain.root], Recipients())


def _hidden_rolls(table: Table) -> list[Entry]:
    """Private and blind rolls. A sealed one still awaits its opponent, and a whisper was meant for some."""
    revealed = Exists(Link.objects.filter(target=OuterRef("id"), relation=Relation.REVEALS))
    rolls = table.reader.entries().filter(~revealed, post__scene=table.scene, is_roll=True, root=None)
    hidden = list(rolls.filter(visibility__in=[Visibility.PRIVATE, Visibility.BLIND]).order_by("seq"))
    if not hidden:
        raise Refusal(_("This scene has no hidden rolls."))
    return hidden


@dialog(commands.RevealScene)
class RevealSceneForm(MoveForm):
    submit = _("Reveal")

    def prepare(self) -> None:
        count = len(_hidden_rolls(self.table))
        self.notices += [_("Private and blind rolls in this scene: %d.") % count, RevealForm.notice]


@plays(commands.RevealScene)
def reveal_scene(play: Play, command: commands.RevealScene) -> None:
    rolls = _hidden_rolls(play)
    for start in range(0, len(rolls), REVEALED_AT_ONCE):
        reveal(play, rolls[start : start + REVEALED_AT_ONCE], Recipients())


def reveal(play: Play, rolls: list[Entry], recipients: Recipients) -> None:
    play.speak(play.narrator, recipients)
    draft = play.draft(details.Reveal(), by=play.narrator)
    draft.link(Relation.REVEALS, *with_their_versions(rolls))
    play.record(draft)


@draws(details.Reveal)
def reveal_card(entry: Entry) -> Card:
    return Card(remarks=[_("Now open to the scene: %s.") % ", ".join(map(str, entry.data["reveals"]))])
