"""Registering characters and changing their sheets, inside a fight or out of one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.formats.sheet_values import class_and_level
from bot.game.characters import (
    FLAGS,
    Character,
    SheetEntry,
    Status,
    edited,
    find_character,
    name_list,
    new_character,
)
from bot.game.fight import Fight, Phase
from bot.game.power import recounted
from bot.game.roster import must_be_free_to_change
from bot.game.turn import Note, Turn
from bot.game.undo import SheetChange
from bot.refusals import Ambiguous, BadInput, NotAllowed, NotFound, WrongMoment
from bot.service.recording import play, record, save_sheet
from bot.service.table import Table
from bot.store import characters, fights
from bot.store.fights import FightRow

_FIELD_NAMES = {"class_name": "class", "max_hp": "max hp", "dex": "Dex", "ac": "AC"}


class Edit(NamedTuple):
    before: Character
    after: Character
    note: Note


def only_one(mine: Sequence[Character], lacking: str) -> Character:
    if not mine:
        raise NotFound(lacking)
    if len(mine) > 1:
        raise Ambiguous(f"You have {name_list(mine)}. Name one with the character option.")
    return mine[0]


def choose(table: Table, typed: str | None) -> Character:
    everyone = characters.every(table.db, table.id)
    if typed is not None:
        return find_character(everyone, typed)
    mine = [character for character in everyone if table.actor.plays(character)]
    return only_one(
        [character for character in mine if character.living] or mine,
        "You have no character here. Name one with the character option, or register one "
        "with /character add.",
    )


def _edit_in_fight(table: Table, row: FightRow, edits: list[Edit], locks: bool, loud: bool) -> None:
    def action(fight: Fight, turn: Turn) -> Fight:
        for _, after, note in edits:
            fighter = fight.fighter(after.id)
            if locks:
                must_be_free_to_change(fight, fighter, turn.actor)
            if loud:
                turn.announce(note.text)
            else:
                turn.notes.append(note)
            fight = fight.with_fighter(fighter.but(sheet=after))
        return recounted(fight)

    play(table, row, action, edits=[SheetChange(before=e.before, after=e.after) for e in edits])


def change(
    table: Table,
    edits: Sequence[Edit],
    *,
    locks: bool = True,
    loud: bool = False,
    undoable: bool = False,
) -> None:
    """A change to a fighter is a step of their fight, so that undo stays exact."""
    engagements = characters.engagements(table.db, table.id)
    by_fight: defaultdict[int, list[Edit]] = defaultdict(list)
    for edit in edits:
        table.actor.must_control(edit.before)
        by_fight[engagements.get(edit.before.id, 0)].append(edit)
    for number, group in by_fight.items():
        if row := fights.get(table.db, table.id, number):
            _edit_in_fight(table, row, group, locks, loud)
            continue
        for edit in group:
            save_sheet(table, edit.before, edit.after)
        sheets = tuple(SheetChange(before=edit.before, after=edit.after) for edit in group)
        record(table, (edit.note for edit in group), sheets if undoable else None)


def must_be_changeable(table: Table, character: Character) -> None:
    """The checks that `change` makes, for callers that roll dice before they get there."""
    table.actor.must_control(character)
    number = characters.engagements(table.db, table.id).get(character.id, 0)
    if row := fights.get(table.db, table.id, number):
        must_be_free_to_change(row.fight, row.fight.fighter(character.id), table.actor)


def must_be_able_to_register(table: Table) -> None:
    if table.game.settings.registration == "gm-only" and not table.actor.gm:
        raise NotAllowed("Only GMs register characters in this game. Ask one to add yours.")


def _with_level_apart(entry: SheetEntry) -> SheetEntry:
    """People type "Fighter 5" as the class."""
    name, level = class_and_level(entry.class_name or "")
    if not name or level is None:
        return entry
    if entry.level not in (None, level):
        raise BadInput(f"The class says level {level}, and level says {entry.level}. Give one.")
    return entry.but(class_name=name, level=level)


def add(table: Table, entry: SheetEntry, player: int | None = None) -> Character:
    must_be_able_to_register(table)
    if player not in (None, table.actor.id):
        table.actor.must_be_gm("register a character for someone else")
    character = new_character(
        _with_level_apart(entry),
        table.game.settings.system,
        number=characters.next_number(table.db, table.id),
        owner=player or table.actor.id,
    )
    save_sheet(table, None, character)
    return character


def joinable_fight(table: Table, character: Character) -> int | None:
    row = table.open_fight_or_none()
    if row is None or row.fight.phase is not Phase.BUILDING or not character.fit:
        return None
    free = character.id not in characters.engagements(table.db, table.id)
    return row.fight.number if free else None


def _differences(before: Character, after: Character) -> str:
    words = []
    for field in SheetEntry.model_fields:
        old, new = getattr(before, field), getattr(after, field)
        if old != new and field in FLAGS:
            words.append(f"{FLAGS[field]} {'on' if new else 'off'}")
        elif old != new:
            was = "" if old in (None, "") else f" (was {old})"
            words.append(f"{_FIELD_NAMES.get(field, field)} {new}{was}")
    return ", ".join(words) or "saves now count as typed"


def edit(
    table: Table, before: Character, entry: SheetEntry, player: int | None = None
) -> tuple[Character, str]:
    """The new sheet, and what changed in words."""
    must_be_changeable(table, before)
    if player is None and entry == SheetEntry():
        raise BadInput("Say what to change, such as level:2 or max_hp:11.")
    after, words = edited(before, _with_level_apart(entry), table.game.settings.system), ""
    if after != before:
        words = _differences(before, after)
        change(table, [Edit(before, after, Note(text=f"Edited {before.name}: {words}."))])
    if player not in (None, before.owner):
        table.actor.must_be_gm("set a character's player here; /character transfer hands one over")
        transfer(table, table.character(before.id), player or 0)
    return table.character(before.id), words


def transfer(table: Table, character: Character, player: int) -> Character:
    table.actor.must_control(character)
    if character.owner == player:
        raise WrongMoment(f"{character.name} is already theirs.")
    note = Note(text=f"Handed {character.name} to", about=player)
    change(table, [Edit(character, character.but(owner=player), note)])
    return character


def retire(table: Table, character: Character) -> Character:
    table.actor.must_control(character)
    if not character.living:
        raise WrongMoment(f"{character.name} is already {character.status}.")
    note = Note(text=f"{character.name} retires.")
    change(table, [Edit(character, character.but(status=Status.RETIRED), note)])
    return character


def set_away(table: Table, character: Character, away: bool) -> Character:
    table.actor.must_control(character)
    if character.away != away:
        note = Note(text=f"{character.name} is {'away' if away else 'back'}.")
        change(table, [Edit(character, character.but(away=away), note)], locks=False)
    return table.character(character.id)


def living(table: Table) -> list[Character]:
    return characters.living(table.db, table.id)


def everyone(table: Table) -> list[Character]:
    return characters.every(table.db, table.id)
