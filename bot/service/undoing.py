"""/gm undo: what it would change, and doing it."""

from dataclasses import dataclass

from bot.game.fight import Fight
from bot.game.turn import Note
from bot.game.undo import Rewind, SheetChange, Step, rewound_fight, rewound_sheets
from bot.refusals import NotFound, WrongMoment
from bot.service import sheets
from bot.service.recording import save_fight, turn_for
from bot.service.table import Table
from bot.store import steps


@dataclass(frozen=True)
class Undoing:
    seq: int
    step: Step
    rewind: Rewind
    changes: list[SheetChange]
    """From the sheets as they are to the sheets as they would be."""
    fight: Fight | None


def preview(table: Table) -> Undoing:
    table.actor.must_be_gm("undo")
    found, here = steps.last_undoable(table.db, table.id, table.caller.channel), None
    if row := table.open_fight_or_none():
        here = row.fight
    if here and (
        found is None or found[1].fight not in (0, here.number) or found[1].at < here.started
    ):
        raise NotFound("Nothing has happened in this fight to undo. /fight cancel calls it off.")
    if found is None:
        raise NotFound(
            "There is nothing to undo in this channel. A fight's steps can be undone for a week "
            "after it ends; /gm revive and /hp work at any time."
        )
    seq, step, rewind = found
    present = {change.after.id: table.character(change.after.id) for change in rewind.sheets}
    changes = [
        SheetChange(before=present[number], after=sheet)
        for number, sheet in rewound_sheets(rewind, present).items()
    ]
    return Undoing(
        seq, step, rewind, changes, table.fight(step.fight).fight if step.fight else None
    )


def _undid(step: Step) -> Note:
    open_text, veiled = (
        " ".join(filter(None, (note.read(veil) for note in step.notes)))[:600]
        for veil in (False, True)
    )
    veiled = veiled or "a change to the encounter."
    return Note(
        text=f"Undid: {open_text}", veiled=None if veiled == open_text else f"Undid: {veiled}"
    )


def undo(table: Table, seq: int) -> tuple[Note, bool]:
    """The announcement, and whether the fight is hidden."""
    table.actor.must_be_gm("undo")
    last = steps.last_undoable(table.db, table.id, table.caller.channel)
    if last is None or last[0] != seq:
        raise WrongMoment(
            "That step is already undone, or more has happened since. Run /gm undo again to see."
        )
    plan = preview(table)
    note = _undid(plan.step)
    steps.mark_undone(table.db, table.id, seq, plan.step)
    if plan.rewind.fight is None:
        sheets.change(table, [sheets.Edit(c.before, c.after, note) for c in plan.changes])
        return note, False
    row, earlier = table.fight(plan.step.fight), plan.rewind.fight
    turn = turn_for(table, row)
    turn.announce(note.text, note.veiled)
    present = {fighter.id: table.character(fighter.id) for fighter in earlier.fighters}
    restored = present | {change.after.id: change.after for change in plan.changes}
    after = rewound_fight(row.fight, earlier, restored, turn)
    save_fight(table, row, after, turn, plan.changes)
    return turn.notes[0], after.hidden
