"""The journal of each game, and what is needed to take a step back."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.game.fight import Fight
from bot.game.undo import Rewind, SheetChange, Step
from bot.store.fights import Venue

_SHEETS = TypeAdapter(tuple[SheetChange, ...])


class StepRow(NamedTuple):
    step: Step
    audience: int
    secluded: bool


def append(
    db: Connection,
    game: int,
    step: Step,
    venue: Venue,
    version: int,
    undoes: Sequence[SheetChange] | None = None,
) -> None:
    """`undoes` makes the step undoable: back to those sheets, and to the fight as now stored."""
    (last,) = db.execute("SELECT MAX(seq) FROM steps WHERE game = ?", (game,)).fetchone()
    seq = (last or 0) + 1
    db.execute(
        "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
        (game, seq, step.fight, version, venue.audience, venue.secluded, step.encoded()),
    )
    if undoes is not None:
        sheets = (
            _SHEETS.dump_json(tuple(undoes), exclude_defaults=True).decode() if undoes else "[]"
        )
        db.execute(
            "INSERT INTO rewinds VALUES (?1, ?2, ?3, ?4, ?5, "
            "(SELECT snapshot FROM fights WHERE game = ?1 AND number = ?3))",
            (game, seq, step.fight, venue.channel or 0, sheets),
        )


def _rows(db: Connection, where: str, *values: int) -> list[StepRow]:
    query = f"SELECT data, audience, secluded FROM steps WHERE {where} ORDER BY seq"
    return [
        StepRow(Step.model_validate_json(data), audience, bool(secluded))
        for data, audience, secluded in db.execute(query, values)
    ]


def of_fight(db: Connection, game: int, fight: int, after_version: int = -1) -> list[StepRow]:
    return _rows(db, "game = ? AND fight = ? AND version > ?", game, fight, after_version)


def last_undoable(db: Connection, game: int, channel: int) -> tuple[int, Step, Rewind] | None:
    row = db.execute(
        "SELECT seq, data, sheets, snapshot FROM rewinds JOIN steps USING (game, seq) "
        "WHERE game = ? AND channel = ? ORDER BY rewinds.seq DESC LIMIT 1",
        (game, channel),
    ).fetchone()
    if row is None:
        return None
    seq, step, sheets, snapshot = row
    fight = Fight.model_validate_json(snapshot) if snapshot else None
    return seq, Step.model_validate_json(step), Rewind(fight, _SHEETS.validate_json(sheets))


def mark_undone(db: Connection, game: int, seq: int, step: Step) -> None:
    undone = step.but(undone=True).encoded()
    db.execute("UPDATE steps SET data = ? WHERE game = ? AND seq = ?", (undone, game, seq))
    db.execute("DELETE FROM rewinds WHERE game = ? AND seq = ?", (game, seq))


def drop_rewinds(db: Connection, game: int, fight: int) -> None:
    db.execute("DELETE FROM rewinds WHERE game = ? AND fight = ?", (game, fight))


def clear(db: Connection, game: int) -> None:
    db.execute("DELETE FROM steps WHERE game = ?", (game,))
