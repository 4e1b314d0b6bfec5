"""Saves a change whole: the fight, its dice, the sheets that it touched, and its step."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.game.characters import Character, name_list
from bot.game.deadlines import UNDO_KEPT, due_at
from bot.game.fight import Fight
from bot.game.play import Action, apply, tend
from bot.game.turn import Ledger, Note, Turn
from bot.game.undo import SheetChange, Step
from bot.game.values import LIVING_CHARACTERS, name_key
from bot.refusals import BadInput, OverLimit, WrongMoment
from bot.service.table import FightKey, Table
from bot.store import characters, fights, steps
from bot.store.fights import FightRow


@dataclass(frozen=True)
class Played:
    fight: Fight
    notes: Sequence[Note] = ()
    """Empty if nothing changed."""


@dataclass(frozen=True)
class _LateDice:
    """For a closed fight. Refusing after the roll would keep some faces and drop others."""

    table: Table
    row: FightRow

    def roll(self, sides: int) -> int:
        _must_be_able_to_reopen(self.table, self.row)
        must_be_free(self.table, _numbers(self.row.fight), self.row.fight.number)
        return self.table.dice.roll(sides)


def turn_for(table: Table, row: FightRow) -> Turn:
    dice = table.dice if row.fight.open else _LateDice(table, row)
    return Turn(table.actor, Ledger(dice, dict(row.dice)), table.caller.now)


def record(
    table: Table, notes: Iterable[Note], undoes: Sequence[SheetChange] | None = None
) -> None:
    """A step between fights."""
    step = Step(at=table.caller.now, by=table.actor.id, notes=tuple(notes))
    steps.append(table.db, table.id, step, table.caller.venue, 0, undoes)


def save_sheet(table: Table, before: Character | None, after: Character) -> None:
    if after.living and not (before and before.living and before.name == after.name):
        names = characters.living_names(table.db, table.id)
        if names.get(name_key(after.name), after.id) != after.id:
            if before and not before.living:
                raise WrongMoment(
                    f"That would bring back the old {after.name}, and a living character now has "
                    "that name. First rename the living one, with /character edit name:."
                )
            raise BadInput(
                f"There is already a living character called {after.name} here. Choose another "
                "name, or rename one with /character edit name:."
            )
        if after.id not in names.values() and len(names) >= LIVING_CHARACTERS:
            raise OverLimit(
                f"A game holds at most {LIVING_CHARACTERS} living characters. "
                "Retire one with /character retire."
            )
    characters.save(table.db, table.id, after)


def _numbers(fight: Fight) -> set[int]:
    return {fighter.id for fighter in fight.fighters}


def _engaged(fight: Fight | None) -> set[int]:
    return _numbers(fight) if fight and fight.open else set()


def must_be_free(table: Table, numbers: Iterable[int], fight: int) -> None:
    engagements = characters.engagements(table.db, table.id)
    if busy := [table.character(n) for n in numbers if engagements.get(n, fight) != fight]:
        raise WrongMoment(
            f"Another open fight holds {name_list(busy)}. Finish or cancel it, or have them "
            "sit it out. /gm revive and /hp work at any time."
        )


def _must_be_able_to_reopen(table: Table, row: FightRow) -> None:
    if row.venue.channel is None or fights.open_in(table.db, row.venue.channel):
        raise WrongMoment(
            "That would reopen a fight while another is open here. Finish that first."
        )


def save_fight(
    table: Table,
    row: FightRow,
    after: Fight,
    turn: Turn,
    changes: Sequence[SheetChange] = (),
    undoable: bool = False,
    new: bool = False,
) -> None:
    held, holds = _engaged(None if new else row.fight), _engaged(after)
    if after.open and not row.fight.open:
        _must_be_able_to_reopen(table, row)
    if outsiders := (holds | {change.after.id for change in changes}) - held:
        must_be_free(table, outsiders, after.number)
    for change in changes:
        save_sheet(table, change.before, change.after)
    if held != holds:
        characters.engage(table.db, table.id, held - holds, None)
        characters.engage(table.db, table.id, holds - held, after.number)
    deadline = due_at(after) if after.open else turn.now + UNDO_KEPT
    if turn.notes:  # First, while the stored fight is still the one that undo goes back to.
        step = Step(fight=after.number, at=turn.now, by=turn.actor.id, notes=tuple(turn.notes))
        undoes = changes if undoable else None
        steps.append(table.db, table.id, step, row.venue, after.version, undoes)
    saved = FightRow(row.game, row.venue, after, turn.ledger.dice)
    (fights.insert if new else fights.update)(table.db, saved, deadline)
    table.to_deliver.add(FightKey(table.id, after.number))
    if deadline:
        table.deadlines.append(deadline)


def _with_present_sheets(table: Table, fight: Fight) -> Fight:
    return fight.but(fighters=tuple(f.but(sheet=table.character(f.id)) for f in fight.fighters))


def _as_it_ended(closed: Fight, after: Fight, changes: Sequence[SheetChange]) -> Fight:
    """A fight that stays closed goes on showing how it left those whom a change did not touch."""
    if closed.open or after.open:
        return after
    touched = {change.after.id for change in changes}
    for fighter in after.fighters:
        if fighter.id not in touched and closed.has(fighter.id):
            after = after.with_fighter(fighter.but(sheet=closed.fighter(fighter.id).sheet))
    return after


def play(
    table: Table,
    row: FightRow,
    action: Action,
    *,
    undoable: bool = True,
    edits: Sequence[SheetChange] = (),
) -> Played:
    """`edits` are sheets that the action changes itself; they are saved even if they drop out."""
    before = row.fight
    if undoable and not before.open:
        before = _with_present_sheets(table, before)
    turn = turn_for(table, row)
    after = (apply if undoable else tend)(before, action, turn)
    if after is before:
        return Played(row.fight)
    sheets = {fighter.id: fighter.sheet for fighter in before.fighters}
    changes = [
        *(edit for edit in edits if not after.has(edit.after.id)),
        *(
            SheetChange(before=sheets[f.id], after=f.sheet)
            for f in after.fighters
            if sheets.get(f.id, f.sheet) != f.sheet
        ),
    ]
    after = _as_it_ended(row.fight, after, changes)
    save_fight(table, row, after, turn, changes, undoable)
    return Played(after, turn.notes)
