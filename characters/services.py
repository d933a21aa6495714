from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from characters import effects
from characters.models import Character
from characters.prose import prose_of
from characters.sections import FILLING_IN
from characters.sheets import BaseSheet
from characters.systems import sheet_system
from games import quotas
from games.audience import Reader
from games.errors import Refusal
from games.ledger.draft import Draft
from games.ledger.writer import append
from games.locking import locked
from games.models import Scene, Seat, Speaker, Visibility
from games.services import casting, versions
from games.services.images import store_image


def create_character(
    *,
    seat: Seat,
    name: str,
    npc: bool = False,
    description: str = "",
    sheet: BaseSheet | None = None,
    state: Mapping[str, Any] | None = None,
    scenes: Iterable[Scene] = (),
    gear: str = "",
    notes: str = "",
    secret_defences: bool = False,
) -> Character:
    """A player's character is theirs. One that a GM makes waits to be handed to someone."""
    with locked(seat) as seat:
        if seat.role == Seat.Role.SPECTATOR or (npc and not seat.is_gm):
            raise Refusal(_("Your seat at this table does not allow that."), status=403)
        if sheet:
            _require_unlocked(seat)
        quotas.require_room_among(seat.campaign.speakers.exclude(kind=Speaker.Kind.NARRATOR))
        speaker = Speaker.objects.create(
            campaign=seat.campaign,
            kind=Speaker.Kind.NPC if npc else Speaker.Kind.PC,
            name=name,
            description=description,
            player=None if seat.is_gm else seat,
        )
        character = Character(speaker=speaker, gear=gear, notes=notes, secret_defences=secret_defences)
        draft = Draft(seat=seat, kind="character", visibility=Visibility.PRIVATE, speaker=speaker)
        if sheet:
            effects.set_sheet(draft, character, sheet)
        system = sheet_system(seat.campaign.system)
        starting = {**system.allowance(character), **(sheet.starting_state() if sheet else {}), **(state or {})}
        effects.set_state(draft, character, **starting)
        append(draft)
        effects.store(system, [character])
        versions.keep(seat=seat, speaker=speaker, before={}, after=prose_of(character))
        joining = set(scenes)
        if not npc:
            joining.update(_scenes_to_join(seat, speaker))
        for scene in joining:
            casting.enter(scene=scene, speakers=[speaker])
    return character


def _scenes_to_join(seat: Seat, newcomer: Speaker) -> QuerySet[Scene]:
    scenes = seat.campaign.scenes.filter(takes_newcomers=True, closed=False, put_away=False)
    if seat.is_gm or not seat.speakers.exclude(pk=newcomer.pk).exists():
        return scenes
    # A player whom the GM took out of a scene must not get back in by making another character.
    return scenes.filter(castings__speaker__player=seat, castings__left_after=None)


def create_npcs(*, seat: Seat, name: str, count: int, **details: Any) -> list[Character]:
    with locked(seat):
        names = [name] if count == 1 else [f"{name} {number}" for number in range(1, count + 1)]
        return [create_character(seat=seat, name=each, npc=True, **details) for each in names]


def sheet_of(character: Character) -> BaseSheet:
    """The character's sheet, or the blank one that a first edit starts from."""
    sheet = sheet_system(character.speaker.campaign.system).sheet
    return sheet.model_validate(character.sheet) if character.sheet else sheet.blank()


def edit_sheet(*, seat: Seat, character: Character, changes: Mapping[str, Any]) -> None:
    with locked(seat) as seat:
        character = _controlled(seat, character)
        _require_unlocked(seat)
        prose = prose_of(character)
        old, had_sheet = sheet_of(character), bool(character.sheet)
        sheet = type(old).model_validate(old.model_dump() | dict(changes))
        if misfit := sheet.misfit(character.state):
            raise Refusal(misfit)
        draft = Draft(seat=seat, kind="sheet", visibility=Visibility.PRIVATE, speaker=character.speaker)
        effects.set_sheet(draft, character, sheet)
        if not character.speaker.entries.filter(is_roll=True).exists():
            # Before its first roll the sheet is still being filled in, so raising a number is not flagged.
            draft.raised.clear()
        # Once a character has been played, its player may not set its state by editing the sheet.
        played = character.speaker.entries.exclude(kind__in=FILLING_IN).exists()
        may_set_state = seat.is_gm or not (played and had_sheet)
        for field, value in sheet.starting_state().items():
            # A new row, such as a counter, brings its own state at any time.
            if field not in character.state and (may_set_state or field not in old.starting_state()):
                effects.set_state(draft, character, **{field: value})
        effects.set_state(draft, character, **_state_set_by(character, old, changes))
        if draft.effects:
            append(draft)
        effects.store(sheet_system(seat.campaign.system), [character])
        versions.keep(seat=seat, speaker=character.speaker, before=prose, after=prose_of(character))


def _state_set_by(character: Character, old: BaseSheet, changes: Mapping[str, Any]) -> dict[str, int]:
    """The state that these changes to a sheet set."""
    state = {}
    for section in sheet_system(character.speaker.campaign.system).sections:
        for start in section.form.starts:
            if start.field not in changes:
                continue
            reason = start.why_locked(character)
            if not reason:
                state[start.state] = changes[start.field]
            elif changes[start.field] != getattr(old, start.field):
                raise Refusal(reason)
    return state


def edit_page(
    *, seat: Seat, character: Character, portrait: bytes | None = None, remove_portrait: bool = False, **fields: Any
) -> None:
    """Change what is not a number: name, portrait, description, gear, notes and, for a GM, who plays it."""
    with locked(seat) as seat:
        character = _controlled(seat, character)
        speaker, prose = character.speaker, prose_of(character)
        played_by = speaker.player_id
        for field, value in fields.items():
            setattr(character if field in ("gear", "notes", "secret_defences") else speaker, field, value)
        if portrait:
            speaker.portrait = store_image(seat=seat, content=portrait)
        elif remove_portrait:
            speaker.portrait = None
        if speaker.player and not seat.campaign.seats.filter(pk=speaker.player.pk, closed_at=None).exists():
            raise Refusal(_("That player has left the campaign."))
        speaker.save()
        character.save()
        versions.keep(seat=seat, speaker=speaker, before=prose, after=prose_of(character))
        if speaker.player_id not in (None, played_by):
            versions.forget_unseen(speaker=speaker, prose=prose_of(character))


def _controlled(seat: Seat, character: Character) -> Character:
    character = Character.objects.select_related("speaker__campaign").get(pk=character.pk)
    if not Reader(seat).controls(character.speaker):
        raise Refusal(_("That character is not yours."), status=403)
    return character


def _require_unlocked(seat: Seat) -> None:
    if seat.campaign.sheets_locked and not seat.is_gm:
        raise Refusal(_("The GM has locked the sheets."))
