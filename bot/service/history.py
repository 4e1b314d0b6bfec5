"""Reading the record: past fights, the dead, the dice, and what awaits a member."""

from collections import Counter
from dataclasses import dataclass

from bot.game.characters import Character
from bot.game.fight import Fight, Fighter, Phase, Side
from bot.game.undo import Step
from bot.game.walk import owing
from bot.refusals import NotFound
from bot.service.table import Sight, Table, Venue
from bot.store import characters, delivery, faces, fights, games, steps
from bot.store.delivery import FightKey


def fight_page(table: Table, sight: Sight, page: int, size: int) -> tuple[list[Fight], int, int]:
    """One page of the fights that the caller may know of, its number, and how many pages."""
    numbers = [
        number
        for number, audience, secluded in fights.audiences(table.db, table.id)
        if sight.allows(audience, secluded, table.actor.gm)
    ]
    pages = max(1, -(-len(numbers) // size))
    page = min(page, pages - 1)
    rows = (fights.get(table.db, table.id, n) for n in numbers[page * size : (page + 1) * size])
    return [row.fight for row in rows if row], page, pages


def _visible_fight(table: Table, sight: Sight, number: int) -> Fight | None:
    row = fights.get(table.db, table.id, number) if 0 < number < 2**30 else None
    if row and sight.allows(row.venue.audience, row.venue.secluded, table.actor.gm):
        return row.fight
    return None


def fight_log(table: Table, sight: Sight, number: int) -> tuple[Fight, list[Step]]:
    fight = _visible_fight(table, sight, number)
    if fight is None:
        raise NotFound(f"There is no fight {number} that you can see from here. Try /fight log.")
    return fight, [row.step for row in steps.of_fight(table.db, table.id, number)]


def between_fights(table: Table, sight: Sight) -> list[Step]:
    rows = steps.of_fight(table.db, table.id, 0)
    return [r.step for r in reversed(rows) if sight.allows(r.audience, r.secluded, table.actor.gm)]


def how_they_fell(table: Table, sight: Sight, character: Character) -> str:
    if character.fell_in is None:
        return character.epitaph
    fight = _visible_fight(table, sight, character.fell_in)
    if fight is None:
        return "fell out of sight"
    foes = fight.side_name(Side.MONSTERS, veil=fight.hidden)
    return f"{character.epitaph}, against {foes} (fight {fight.number})"


def graveyard(table: Table, sight: Sight) -> list[tuple[Character, str]]:
    gone = [c for c in reversed(characters.every(table.db, table.id)) if not c.living]
    return [(character, how_they_fell(table, sight, character)) for character in gone]


def face_counts(table: Table) -> tuple[faces.Faces, bool]:
    """The counts, and whether hidden fights' own dice are held back from them."""
    hidden = [] if table.actor.gm else fights.hidden(table.db, table.id)
    secret = Counter(
        (die.sides, die.face) for row in hidden for die in row.dice.values() if die.secret
    )
    # Even with no secret die yet: otherwise the note would tell that the count was rolled.
    return faces.of_game(table.db, table.id) - secret, bool(hidden)


@dataclass(frozen=True)
class Awaiting:
    fight: Fight
    venue: Venue
    card: int | None
    gm: bool
    characters: list[str]
    """Those of the member's characters that it concerns."""
    stuck: bool
    """Its card cannot be posted, and only a GM can move it."""


def _concerned(fight: Fight) -> list[Fighter]:
    if fight.phase is not Phase.LAST_CHANCE:
        return owing(fight)
    heard = {proposal.by for proposal in fight.proposals}
    return [f for f in fight.fighters if not (f.sheet.away or f.sheet.owner in heard)]


def pending(table: Table) -> list[Awaiting]:
    """Every open fight in the server that waits for the caller, seen or not."""
    caller, found = table.caller, []
    rows = fights.open_in_guild(table.db, caller.venue.guild)
    every_game = games.in_guild(table.db, caller.venue.guild) if rows else {}
    for row in rows:
        fight, actor = row.fight, every_game[row.game].actor(caller.user, caller.roles)
        mine = [fighter.name for fighter in _concerned(fight) if actor.plays(fighter.sheet)]
        stuck = bool(row.parked) or row.venue.channel is None
        if mine or (actor.gm and (fight.phase is not Phase.SAVES or stuck)):
            card = delivery.shown(table.db, FightKey(row.game, fight.number)).card
            found.append(Awaiting(fight, row.venue, card, actor.gm, mine, stuck))
    return found
