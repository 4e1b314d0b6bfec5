"""Hit points, revival and conditions."""

from bot.game.characters import Character, Status, find_character
from bot.game.health import (
    find_condition,
    must_be_living,
    parse_hp_change,
    revived,
    with_condition,
    with_hp,
)
from bot.game.turn import Note, with_reason
from bot.game.values import clean_text, name_key
from bot.refusals import BadInput, NotFound
from bot.service import sheets
from bot.service.sheets import Edit
from bot.service.table import Table


def _note(text: str, reason: str | None) -> Note:
    return Note(text=with_reason(text, clean_text(reason or "")))


def change_hp(
    table: Table, typed: str, name: str | None, everyone: bool, reason: str | None
) -> list[Note]:
    change, cause = parse_hp_change(typed), clean_text(reason or "") or "lost their last hit points"
    if everyone:
        table.actor.must_be_gm("change everyone's hit points")
        if name is not None:
            raise BadInput("Give either a character or everyone, not both.")
        if not (chosen := sheets.living(table)):
            raise NotFound("Nobody here is alive. Register someone with /character add.")
    else:
        chosen = [sheets.choose(table, name)]
        sheets.must_be_changeable(table, chosen[0])
        must_be_living(chosen[0])
    table.once(table.caller.token, "That change was already made. /party shows the hit points.")
    edits = []
    for before in chosen:
        hp, dice = change.rolled(before.hp, table.dice)
        after = with_hp(before, hp, table.game.settings.at_zero, cause)
        text = f"{before.name}: {after.health}, was {before.hp}{dice}."
        edits.append(Edit(before, after, _note(text, reason if before is chosen[-1] else None)))
    sheets.change(table, edits)
    return [edit.note for edit in edits]


def apply_blow(table: Table, character: int, damage: int, token: int) -> Note:
    before = table.character(character)
    table.actor.must_control(before)
    table.once(token, f"That damage was already applied. {before.name} is at {before.health}.")
    cause = f"took {damage} damage from a blow"
    after = with_hp(before, before.hp - damage, table.game.settings.at_zero, cause)
    note = Note(text=f"{before.name} takes {damage} damage: {after.health}.")
    sheets.change(table, [Edit(before, after, note)], undoable=True)
    return note


def _ruled(table: Table, before: Character, after: Character, note: Note) -> Note:
    sheets.change(table, [Edit(before, after, note)], loud=True, undoable=True)
    return note


def revive(table: Table, name: str, hp: int | None, reason: str | None) -> Note:
    table.actor.must_be_gm("revive a character")
    before = sheets.choose(table, name)
    if before.status is Status.ALIVE:
        fallen = (c for c in sheets.everyone(table) if c.status is not Status.ALIVE)
        if namesakes := [c for c in fallen if name_key(c.name) == name_key(name)]:
            before = find_character(namesakes, name)
    after = revived(before, hp)
    level = " They are level 0; /character edit changes that." if after.level == 0 else ""
    text = f"Revived {after.name} at {after.health}.{level}"
    return _ruled(table, before, after, _note(text, reason))


def set_condition(
    table: Table, name: str, condition: str, clear: bool, disabling: bool | None, reason: str | None
) -> Note:
    table.actor.must_be_gm("set or clear a condition")
    before = sheets.choose(table, name)
    if clear:
        gone = find_condition(before, condition)
        after = before.but(conditions=tuple(c for c in before.conditions if c is not gone))
        text = f"Cleared {gone.name} from {before.name}."
    else:
        after = with_condition(before, condition, disabling)
        added = after.conditions[-1]
        effect = ", and is out of fights until it is cleared" if added.disabling else ""
        text = f"{before.name} now has {added.name}{effect}."
    return _ruled(table, before, after, _note(text, reason))
