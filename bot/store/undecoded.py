"""A game's whole history as stored text, for a caller that decodes it outside the transaction."""

from sqlite3 import Connection


def fights(db: Connection, game: int) -> list[tuple[str, str, int, bool]]:
    """Each one's snapshot, dice, audience and seclusion."""
    query = "SELECT snapshot, dice, audience, secluded FROM fights WHERE game = ? ORDER BY number"
    return db.execute(query, (game,)).fetchall()


def steps(db: Connection, game: int) -> list[tuple[str, int, bool]]:
    """Each one's data, audience and seclusion."""
    query = "SELECT data, audience, secluded FROM steps WHERE game = ? ORDER BY seq"
    return db.execute(query, (game,)).fetchall()
