"""One transaction's view of one game, for one caller."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Generic, TypeVar

from bot.game.characters import Character
from bot.game.games import Game
from bot.game.turn import Actor
from bot.refusals import NotFound, WrongMoment
from bot.rules.dice import Dice
from bot.store import bookkeeping, characters, faces, fights, games
from bot.store.database import Database
from bot.store.delivery import FightKey
from bot.store.faces import Faces
from bot.store.fights import FightRow, Venue

__all__ = ["Caller", "Done", "FightKey", "Service", "Sight", "Table", "Venue"]

T = TypeVar("T")


@dataclass(frozen=True)
class Caller:
    user: int
    venue: Venue
    now: int
    token: int
    """The id of this interaction."""
    roles: frozenset[int] = frozenset()
    manages_server: bool = False
    in_forum: bool = False

    @property
    def channel(self) -> int:
        assert self.venue.channel
        return self.venue.channel


@dataclass(frozen=True)
class Sight:
    """Which channels a member can see, out of all that still exist."""

    visible: frozenset[int]
    existing: frozenset[int]

    def allows(self, audience: int, secluded: bool, gm: bool) -> bool:
        if audience in self.visible or (gm and not audience):
            return True
        return not secluded and audience not in self.existing


@dataclass
class CountedDice:
    source: Dice
    faces: Faces = field(default_factory=Counter)

    def roll(self, sides: int) -> int:
        face = self.source.roll(sides)
        self.faces[sides, face] += 1
        return face


@dataclass
class Table:
    db: Connection
    caller: Caller
    dice: CountedDice
    id: int
    game: Game
    actor: Actor
    to_deliver: set[FightKey] = field(default_factory=set)
    deadlines: list[int] = field(default_factory=list)

    def save_game(self, game: Game) -> None:
        games.save(self.db, self.id, game)
        self.game, self.actor = game, game.actor(self.caller.user, self.caller.roles)

    def once(self, token: int, repeated: str) -> None:
        """For the few actions whose meaning alone cannot tell a repeat from a new one."""
        if not bookkeeping.spend(self.db, self.id, token):
            raise WrongMoment(repeated)

    def character(self, number: int) -> Character:
        character = characters.get(self.db, self.id, number)
        if character is None:
            raise NotFound("That character is not in this game. /party lists who is.")
        return character

    def _visited(self, row: FightRow) -> FightRow:
        if row.parked:
            self.to_deliver.add(FightKey(self.id, row.fight.number))
        return row

    def fight(self, number: int) -> FightRow:
        """The fight that a button names, if this is still its channel."""
        row = fights.get(self.db, self.id, number)
        if row is None or row.venue.channel != self.caller.channel:
            raise NotFound("That fight is not played in this channel. Use its newest card.")
        return self._visited(row)

    def open_fight_or_none(self) -> FightRow | None:
        row = fights.open_in(self.db, self.caller.channel)
        return self._visited(row) if row and row.game == self.id else None

    def open_fight(self) -> FightRow:
        if row := self.open_fight_or_none():
            return row
        raise NotFound("No fight is open in this channel. A GM opens one with /fight start.")

    def latest_fight(self) -> FightRow:
        """The open fight here, or else the last one."""
        row = self.open_fight_or_none() or fights.latest_in(self.db, self.id, self.caller.channel)
        if row is None:
            raise NotFound("This channel has had no fight. A GM opens one with /fight start.")
        return self._visited(row)


@dataclass(frozen=True)
class Done(Generic[T]):
    value: T
    game_id: int
    game: Game
    actor: Actor
    to_deliver: set[FightKey]
    deadline: int | None


def _table(db: Connection, caller: Caller, dice: Dice, expected: int | None, create: bool) -> Table:
    parent = caller.venue.parent
    found = games.at_channel(db, caller.channel) or (parent and games.at_channel(db, parent))
    game_id, game = found or (
        0,
        Game(home=caller.channel if caller.in_forum else parent or caller.channel),
    )
    if expected not in (None, game_id):
        raise NotFound("That belongs to another game, or to one that was deleted.")
    if create and not game_id:
        game_id = games.create(db, caller.venue.guild, game)
    return Table(
        db, caller, CountedDice(dice), game_id, game, game.actor(caller.user, caller.roles)
    )


@dataclass(frozen=True)
class Service:
    database: Database
    dice: Dice

    async def run(
        self,
        caller: Caller,
        work: Callable[[Table], T],
        *,
        write: bool,
        game: int | None = None,
        before_commit: Callable[[Done[T]], object] | None = None,
    ) -> Done[T]:
        """All of `work` in one transaction. `game` is the one that a button claims to be from."""

        def transaction(db: Connection) -> Done[T]:
            table = _table(db, caller, self.dice, game, create=write)
            value = work(table)
            if table.dice.faces:
                faces.add(db, table.id, table.dice.faces)
            deadline = min(table.deadlines, default=None)
            done = Done(value, table.id, table.game, table.actor, table.to_deliver, deadline)
            if before_commit:
                before_commit(done)
            return done

        return await (self.database.write if write else self.database.read)(transaction)
