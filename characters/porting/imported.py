"""A character that was read and is not saved yet, and the transcript that a reader fills in to make one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from characters.models import Character
from characters.porting.documents import wrong_value
from characters.porting.errors import Unreadable, excerpt
from characters.porting.text import one_line
from characters.sheets import MAX_ROWS, BaseSheet, SheetItem
from characters.systems import sheet_system
from games.lazy_text import LazyText
from games.limits import NAME_LENGTH, POST_LENGTH
from games.models import Seat, Speaker

MAX_CHARACTERS = 50


@dataclass(frozen=True, kw_only=True)
class Imported:
    system: str
    source: LazyText
    name: str
    npc: bool
    sheet: BaseSheet | None
    state: dict[str, Any]
    description: str = ""
    gear: str = ""
    notes: str = ""
    secret_defences: bool = False
    warnings: list[str] = field(default_factory=list)
    # What changes on the sheet if it is to be a player's character.
    if_played: Mapping[str, object] = field(default_factory=dict)

    def cast(self, *, npc: bool) -> "Imported":
        sheet = self.sheet and self.sheet.model_copy(update={} if npc else self.if_played)
        return replace(self, npc=npc, sheet=sheet, secret_defences=npc and self.secret_defences)

    def brought_by(self, seat: Seat) -> "Imported":
        """Only a GM sets by hand what the table deals."""
        if seat.is_gm:
            return self
        system, played = sheet_system(self.system), self.cast(npc=False)
        dealt = system.allowance(played.character)
        warning = _("%(field)s: the file has %(value)s, and a new character starts with %(dealt)s.")
        warnings = [
            warning % {"field": system.vocabulary[field], "value": self.state[field], "dealt": value}
            for field, value in dealt.items()
            if self.state.get(field, value) != value
        ]
        return replace(played, state=self.state | dict(dealt), warnings=self.warnings + warnings)

    @property
    def character(self) -> Character:
        """As it would be once saved."""
        return Character(
            speaker=Speaker(name=self.name, kind=Speaker.Kind.NPC if self.npc else Speaker.Kind.PC),
            sheet=self.sheet.model_dump() if self.sheet else {},
            state=self.sheet.starting_state() | self.state if self.sheet else {},
        )


@contextmanager
def validating(system: str) -> Iterator[None]:
    """Turn a model's complaint into a message that names the field and the value."""
    try:
        yield
    except ValidationError as error:
        first, words = error.errors()[0], sheet_system(system).vocabulary
        path = " · ".join(str(words.get(str(part), part)) for part in first["loc"] if part != "traits")
        if first["type"] == "missing":
            raise missing(path) from None
        raise wrong_value(path, first["input"]) from None


def missing(what: LazyText) -> Unreadable:
    return Unreadable(_("The sheet is incomplete: «%(field)s» is missing.") % {"field": what})


def check_count(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise Unreadable(_("The limit is %(limit)d characters at a time. Split the list.") % {"limit": MAX_CHARACTERS})


class Transcript:
    """Whatever does not fit goes into the notes, and whatever had to be changed is a warning."""

    system: str

    def __init__(self, source: LazyText, name: str, *, npc: bool) -> None:
        self.source, self.name, self.npc = source, one_line(name), npc
        self.sheet: dict[str, Any] = {}
        self.state: dict[str, Any] = {}
        self.warnings: list[str] = []
        # The lines of the gear, of the notes and of each prose field of the sheet.
        self.lines: dict[str, list[str]] = defaultdict(list)

    def warn(self, message: str, **values: object) -> None:
        self.warnings.append(message % {key: excerpt(value) for key, value in values.items()})

    def write(self, where: str, title: LazyText, text: str = "") -> None:
        if line := ": ".join(filter(None, [str(title), text])):
            self.lines[where].append(line)

    def note(self, title: LazyText, text: str) -> None:
        if text:
            self.write("notes", title, text)

    def set_aside(self, title: LazyText, text: str) -> None:
        self.write("notes", title, text)
        self.warn(_("«%(text)s» has no place on the sheet, so it is in the notes."), text=f"{title} {text}")

    def add_row(self, rows: str, kind: type[SheetItem], name: str, **values: Any) -> SheetItem | None:
        """The row on the sheet, unless it is there already or does not fit."""
        taken = self.sheet.setdefault(rows, [])
        try:
            row = kind(name=name, **values)
        except ValidationError:
            row = None
        if row and any(row == other.model_copy(update={"id": row.id}) for other in taken):
            return None
        if row and len(taken) < MAX_ROWS:
            taken.append(row)
            return row
        self.set_aside(name, ", ".join(str(value) for value in values.values() if value))
        return None

    def mark(self, field: str, value: int, most: int) -> int:
        """Set a count of the live state, as far as it goes here."""
        self.state[field] = kept = min(max(value, 0), most)
        if kept != value:
            name = sheet_system(self.system).vocabulary[field]
            self.warn(_("%(field)s: %(value)s does not fit, so it is %(kept)s."), field=name, value=value, kept=kept)
        return kept

    def validated(self) -> BaseSheet:
        with validating(self.system):
            return sheet_system(self.system).sheet.model_validate(self.sheet)

    def finish(self) -> Imported:
        if not self.name:
            self.name = _("Unnamed")
            self.warn(_("It has no name."))
        if len(self.name) > NAME_LENGTH:
            self.note(_("Name"), self.name)
            self.warn(_("The name was cut to %(limit)s characters."), limit=NAME_LENGTH)
        prose = {where: self._joined(lines) for where, lines in self.lines.items()}
        gear, notes = prose.pop("gear", ""), prose.pop("notes", "")
        self.sheet |= prose
        sheet = self.validated()
        if misfit := sheet.misfit(self.state):
            raise Unreadable(misfit)
        return Imported(
            system=self.system,
            source=self.source,
            name=self.name[:NAME_LENGTH],
            npc=self.npc,
            sheet=sheet,
            state=self.state,
            gear=gear,
            notes=notes,
            warnings=list(dict.fromkeys(self.warnings)),
        )

    def _joined(self, lines: list[str]) -> str:
        text = "\n".join(lines)
        if len(text) > POST_LENGTH:
            message = _("A text holds %(limit)s characters. What follows «%(text)s» was left out.")
            self.warn(message, limit=POST_LENGTH, text=text[POST_LENGTH - 40 : POST_LENGTH])
        return text[:POST_LENGTH]
