"""Opening hidden rolls to the scene, one or all at once."""

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry, Link, Relation, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card
from rolls.dialogs.forms import MoveForm
from rolls.engine import sequels
from rolls.engine.play import Play
from rolls.moves.mending import MendingForm
from rolls.registry import KINDS, Kind, move

REVEALED_AT_ONCE = 100


class RevealForm(MendingForm):
    mend, submit = "reveal", _("Reveal")
    notice = _(
        "Everyone in the scene will see the dice, the reason and your notes and mends, for good. "
        "Story text and requests for a correction stay hidden."
    )


@move("reveal", _("Reveal"), form=RevealForm, on_roll=True, gm_only=True)
def reveal(play: Play, form: RevealForm) -> None:
    _reveal(play, [play.intent.chain.root])


class RevealSceneForm(MoveForm):
    """Private and blind rolls. A sealed one still awaits its opponent, and a whisper was meant for some."""

    submit = _("Reveal")

    def prepare(self) -> None:
        revealed = Exists(Link.objects.filter(target=OuterRef("id"), relation=Relation.REVEALS))
        hidden = self.table.reader.entries().filter(
            ~revealed,
            post__scene=self.table.scene,
            is_roll=True,
            root=None,
            visibility__in=[Visibility.PRIVATE, Visibility.BLIND],
        )
        self.rolls = list(hidden.order_by("seq"))
        if not self.rolls:
            raise Refusal(_("This scene has no hidden rolls."))
        self.notices += [_("Private and blind rolls in this scene: %d.") % len(self.rolls), RevealForm.notice]


@move("reveal_scene", _("Reveal hidden rolls"), form=RevealSceneForm, gm_only=True)
def reveal_scene(play: Play, form: RevealSceneForm) -> None:
    for start in range(0, len(form.rolls), REVEALED_AT_ONCE):
        _reveal(play, form.rolls[start : start + REVEALED_AT_ONCE])


def _reveal(play: Play, rolls: list[Entry]) -> None:
    play.speak(play.narrator, Recipients())
    draft = play.draft("reveal", by=play.narrator)
    draft.link(Relation.REVEALS, *sequels.with_their_versions(rolls))
    play.record(draft)


def draw_reveal(entry: Entry) -> Card:
    return Card(remarks=[_("Now open to the scene: %s.") % ", ".join(map(str, entry.data["reveals"]))])


KINDS["reveal"] = Kind(_("The GM reveals"), draw_reveal, voidable=False)
