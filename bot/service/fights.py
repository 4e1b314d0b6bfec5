"""Opening fights, acting in them, and moving their cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.game import contests, deadlines, encounter, roster, rulings, saving, values
from bot.game.characters import Character, find_character
from bot.game.fight import Fight, Fighter, Pacing, Phase, Side
from bot.game.play import Action
from bot.game.turn import Turn
from bot.game.undo import Step
from bot.game.values import clean_name
from bot.game.walk import SAVE, next_throw
from bot.refusals import BadInput, NotFound, WrongMoment, within
from bot.service import bestiary, sheets
from bot.service.games import claim_if_never_run
from bot.service.recording import Played, play, save_fight, turn_for
from bot.service.table import Sight, Table
from bot.store import characters, fights, steps
from bot.store.fights import FightRow

CHANNEL_GONE = "channel"


@dataclass(frozen=True)
class Foes:
    """One side as typed."""

    text: str
    count: int | None = None
    hd: str | None = None


@dataclass(frozen=True)
class Opened:
    fight: Fight
    became_gm: bool
    notes: Sequence[str]
    """What reading the monsters skipped or assumed."""


def _begin(table: Table, **fields: object) -> tuple[FightRow, Turn, bool]:
    became_gm = claim_if_never_run(table)
    table.actor.must_be_gm("start a fight")
    if fights.open_in(table.db, table.caller.channel):
        raise WrongMoment(
            "A fight is already open in this channel. Finish it or use /fight cancel; "
            "/fight show brings back its card. A second fight can run in a thread."
        )
    fight = Fight(
        format=1,
        number=fights.next_number(table.db, table.id),
        gm=table.actor.id,
        started=table.caller.now,
        settings=table.game.settings,
        pacing=Pacing(since=table.caller.now),
    )
    row = FightRow(table.id, table.caller.venue, fight.but(**fields), {})
    return row, turn_for(table, row), became_gm


def _arrivals(table: Table, foes: Foes, notes: list[str] | None) -> list[encounter.Arrival]:
    return bestiary.arrivals(table, foes.text, foes.count, foes.hd, notes)


def free_characters(table: Table) -> list[Character]:
    engaged = characters.engagements(table.db, table.id)
    return [c for c in sheets.living(table) if c.fit and c.id not in engaged]


def start(
    table: Table,
    foes: Foes,
    hazard: str | None = None,
    allies: int = 0,
    hidden: bool = False,
    shown_as: str | None = None,
) -> Opened:
    row, turn, became_gm = _begin(
        table, hidden=hidden, allies=within("Allies", allies, 0, values.HEADS)
    )
    fight, hazards = row.fight, bestiary.hazards_in(hazard)
    if shown_as is not None:
        fight = fight.but(shown_as=clean_name(shown_as, "What players see"))
    notes: list[str] = []
    arrivals = _arrivals(table, foes, notes)
    ready = [character for character in free_characters(table) if not character.away]
    if not ready and not allies:
        raise BadInput(
            "Nobody can fight on the party's side: every character is dead, unfit, away or in "
            "another fight (/party and /fight log say which). Clear a condition with "
            "/gm condition, register someone with /character add, or give allies."
            if sheets.everyone(table)
            else "The party is empty. Register a character with /character add, or give allies."
        )
    if len(ready) > values.FIGHTERS:
        fight = fight.but(gm_chooses=True)
    else:
        fight = fight.but(fighters=tuple(Fighter(sheet=character) for character in ready))
    turn.note("Started the fight.")
    fight = encounter.add_groups(fight, turn, Side.MONSTERS, arrivals)
    fight = encounter.add_typed_hazards(fight, turn, hazards)
    save_fight(table, row, fight, turn, new=True)
    return Opened(fight, became_gm, notes)


def battle(table: Table, side_a: Foes, side_b: Foes) -> Opened:
    row, turn, became_gm = _begin(table, battle=True)
    fight = row.fight
    notes: list[str] = []
    sides = [_arrivals(table, foes, notes) for foes in (side_a, side_b)]
    turn.note("Started the battle.")
    for side, arrivals in zip(Side, sides, strict=True):
        fight = encounter.add_groups(fight, turn, side, arrivals)
    save_fight(table, row, fight, turn, new=True)
    return Opened(fight, became_gm, notes)


def act(table: Table, number: int, action: Action) -> Played:
    return play(table, table.fight(number), action)


def add_monsters(
    table: Table, number: int, side: Side, foes: Foes, notes: list[str] | None = None
) -> Played:
    table.actor.must_be_gm("change the encounter")
    arrivals = _arrivals(table, foes, notes)
    return act(table, number, lambda f, turn: encounter.add_groups(f, turn, side, arrivals))


def set_sitting_out(table: Table, number: int, numbers: Sequence[int], out: bool) -> Played:
    chosen = [table.character(each) for each in numbers]
    if out:
        return act(table, number, lambda fight, turn: roster.sit_out(fight, turn, chosen[0]))
    return act(table, number, lambda fight, turn: roster.join(fight, turn, chosen))


def choices(table: Table, number: int, wanted: int | None = None) -> tuple[Fight, list[Character]]:
    """Those whose switches the caller may open: fighters, and anyone who could join."""
    fight, actor = table.fight(number).fight, table.actor
    fight.must_be_in(Phase.BUILDING, Phase.LAST_CHANCE, Phase.SAVES)
    found = {fighter.id: fighter.sheet for fighter in fight.fighters}
    if fight.phase is Phase.BUILDING:
        found |= {character.id: character for character in free_characters(table)}
    if wanted is not None:
        found.setdefault(wanted, table.character(wanted))
        actor.must_control(found[wanted])
    mine = [found[key] for key in sorted(found) if actor.gm or actor.plays(found[key])]
    if not mine:
        raise NotFound(
            "You have no character who can fight here. Register one with /character add."
        )
    return fight, mine


def roll(table: Table, number: int, index: int, seen: int) -> tuple[Played, list[Step]]:
    """Rolls, unless others have changed the fight since version `seen`: then, their steps."""
    row = table.fight(number)
    contests.must_be_ready_to_roll(row.fight, turn_for(table, row), index)
    since = steps.of_fight(table.db, table.id, number, after_version=seen)
    if unseen := [each.step for each in since if each.step.by != table.actor.id]:
        return Played(row.fight), unseen
    return play(table, row, lambda fight, turn: contests.roll_contest(fight, turn, index)), []


def fighter_named(table: Table, fight: Fight, typed: str) -> int:
    """Among the fighters first, so that a dead one is not taken for a living namesake."""
    try:
        return find_character([fighter.sheet for fighter in fight.fighters], typed).id
    except NotFound:
        name = sheets.choose(table, typed).name
    raise NotFound(f"{name} is not in this fight. Its card shows who is.")


def save(
    table: Table, row: FightRow, name: str | None = None, rolled: int | None = None
) -> tuple[Fight, list[int]]:
    """Roll my save. With several characters it rolls nothing, and gives them to choose from."""
    fight = row.fight
    fight.must_be_in(Phase.SAVES, Phase.OVER)
    if name is not None:
        chosen = [fighter_named(table, fight, name)]
    elif not (chosen := [f.id for f in fight.fighters if table.actor.plays(f.sheet)]):
        mend = " Use Roll for the rest, or /gm roll." if table.actor.gm else ""
        raise NotFound(f"You have no character in this fight, so there is no save to roll.{mend}")
    if rolled is not None:
        due = [n for n in chosen if next_throw(fight, fight.fighter(n))] or chosen[:1]
        whose = sheets.only_one([fight.fighter(n).sheet for n in due], "").id
        played = play(table, row, lambda f, turn: saving.enter_real_die(f, turn, whose, rolled))
        return played.fight, [whose]
    if len(chosen) == 1:
        fight = play(table, row, lambda f, turn: saving.roll_die(f, turn, chosen, SAVE)).fight
    return fight, chosen


def _numbered(table: Table, number: int) -> FightRow:
    row = fights.get(table.db, table.id, number) if 0 < number < 2**30 else None
    if row is None or not row.fight.open:
        raise NotFound(f"This game has no open fight {number}. /fight log lists its fights.")
    return row


def _stranded(row: FightRow) -> bool:
    return row.venue.channel is None or row.parked == CHANNEL_GONE


def show(table: Table, number: int | None, sight: Sight) -> Fight:
    """Reposts the card. A GM can also bring a fight here from elsewhere."""
    here = table.open_fight_or_none()
    if number is None and not here and table.actor.gm:
        others = fights.open_in_game(table.db, table.caller.venue.guild, table.id)
        # A fight that was played in private is moved only when it is named.
        number = next(
            (r.fight.number for r in others if _stranded(r) and not r.venue.secluded), None
        )
    if number is None or (here and here.fight.number == number):
        return play(table, table.latest_fight(), deadlines.repost, undoable=False).fight
    table.actor.must_be_gm("move a fight to another channel")
    row = _numbered(table, number)
    if not (row.parked or sight.allows(row.venue.audience, row.venue.secluded, gm=True)):
        raise NotFound("That fight is played in private. It can be moved only if it gets stuck.")
    if here:
        raise WrongMoment("Another fight is open in this channel. Bring that one to a thread.")
    fights.move(table.db, table.id, number, table.caller.venue)
    moved = replace(row, venue=table.caller.venue)
    return play(table, moved, deadlines.relocate, undoable=False).fight


def cancel(table: Table, number: int | None) -> Played:
    table.actor.must_be_gm("call off a fight")
    return play(
        table, table.open_fight() if number is None else _numbered(table, number), rulings.cancel
    )


def reveal(table: Table, number: int | None) -> Played:
    table.actor.must_be_gm("reveal a fight")
    row = (
        table.latest_fight() if number is None else table.fight(within("A fight", number, 1, 2**30))
    )
    return play(table, row, rulings.reveal, undoable=False)
