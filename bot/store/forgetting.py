"""Removing one user's id from all that a game holds."""

import re
from sqlite3 import Connection

from bot.game.values import NOBODY

_JSON_COLUMNS = (
    ("characters", "data"),
    ("fights", "snapshot"),
    ("fights", "dice"),
    ("steps", "data"),
    ("rewinds", "sheets"),
    ("rewinds", "snapshot"),
)


def forget(db: Connection, game: int, user: int) -> None:
    # On the stored text, so that no field is missed, nor an id that someone typed into a reason.
    whole_id = re.compile(rf"(?<![0-9]){user}(?![0-9])")
    for table, column in _JSON_COLUMNS:
        rows = db.execute(
            f"SELECT rowid, {column} FROM {table} WHERE game = ? AND instr({column}, ?)",
            (game, str(user)),
        ).fetchall()
        db.executemany(
            f"UPDATE {table} SET {column} = ? WHERE rowid = ?",
            [(whole_id.sub(str(NOBODY), text), rowid) for rowid, text in rows],
        )
    db.execute(
        "DELETE FROM drafts WHERE game = ? AND (author = ? OR instr(content, ?))",
        (game, user, str(user).encode()),
    )
