"""Imports and exports. An import waits as a draft, and is applied whole or not at all."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import starmap

from pydantic import TypeAdapter

from bot.formats.archive import FORMAT, Archive, ArchivedFight, ArchivedStep
from bot.game.characters import Character, SheetEntry, new_character
from bot.game.deadlines import due_at
from bot.game.fight import Fight, Pacing
from bot.game.monsters import Monster
from bot.game.undo import Step
from bot.game.values import LIVING_CHARACTERS, NOBODY, TRANSFERS_A_MINUTE, name_key
from bot.refusals import BadInput, NotFound, OverLimit, WrongMoment
from bot.service import bestiary, sheets
from bot.service.table import FightKey, Table, Venue
from bot.store import (
    bookkeeping,
    characters,
    delivery,
    faces,
    fights,
    games,
    monsters,
    steps,
    undecoded,
)
from bot.store.delivery import Shown
from bot.store.fights import FightRow

_ENTRIES = TypeAdapter(list[SheetEntry])
_MONSTERS = TypeAdapter(list[Monster])


def count(table: Table) -> None:
    if bookkeeping.count_transfer(table.db, table.id, table.caller.now) > TRANSFERS_A_MINUTE:
        raise OverLimit(
            f"A game takes {TRANSFERS_A_MINUTE} imports and exports a minute. Try again in one."
        )


def _put_draft(table: Table, kind: bytes, content: bytes) -> None:
    caller, marked = table.caller, kind + content
    bookkeeping.put_draft(table.db, table.id, caller.token, caller.user, caller.now, marked)


def _draft(table: Table, kind: bytes, token: int) -> bytes:
    marked = bookkeeping.draft(table.db, table.id, token, table.caller.user, table.caller.now)
    if marked is None or not marked.startswith(kind):
        raise NotFound("That import is already done, or has lapsed. To repeat it, start again.")
    return marked.removeprefix(kind)


def _take_draft(table: Table, kind: bytes, token: int) -> bytes:
    content = _draft(table, kind, token)
    bookkeeping.drop_draft(table.db, table.id, token)
    return content


def draft_characters(table: Table, entries: Sequence[SheetEntry]) -> list[Character]:
    sheets.must_be_able_to_register(table)
    names, system = characters.living_names(table.db, table.id), table.game.settings.system
    if len(names) + len(entries) > LIVING_CHARACTERS:
        raise OverLimit(
            f"A game holds at most {LIVING_CHARACTERS} living characters, and that would make "
            f"{len(names) + len(entries):,}. Import fewer, or retire some."
        )
    read = [new_character(e, system, number=0, owner=table.actor.id) for e in entries]
    for character in read:
        if name_key(character.name) in names:
            raise BadInput(
                f"There would be two living characters called {character.name}. Rename one or "
                "leave it out; nothing was imported."
            )
        names[name_key(character.name)] = 0
    _put_draft(table, b"characters", _ENTRIES.dump_json(list(entries)))
    return read


def import_characters(table: Table, token: int) -> list[Character]:
    entries = _ENTRIES.validate_json(_take_draft(table, b"characters", token))
    return [sheets.add(table, entry) for entry in entries]


def draft_monsters(table: Table, read: Sequence[Monster]) -> int:
    """How many saved monsters they would replace."""
    replaced = bestiary.must_fit(table, read)
    _put_draft(table, b"monsters", _MONSTERS.dump_json(list(read), exclude_defaults=True))
    return replaced


def import_monsters(table: Table, token: int) -> int:
    bestiary.must_be_able_to_change(table)
    read = _MONSTERS.validate_json(_take_draft(table, b"monsters", token))
    bestiary.keep(table, read)
    return len(read)


def snapshot(table: Table) -> Callable[[], Archive]:
    """The game as it stands. Decoding a long history takes seconds, so that is left for later."""
    table.actor.must_be_gm("export the game")
    count(table)
    # A game that is private as a whole keeps no secrets from itself.
    shared = {table.game.home}
    if table.game.home == table.caller.channel:
        shared.add(table.caller.venue.audience)
    db, dice = table.db, sorted(faces.of_game(table.db, table.id).items())
    played, logged = undecoded.fights(db, table.id), undecoded.steps(db, table.id)
    present = Archive(
        kind="one-roll-game",
        format=FORMAT,
        settings=table.game.settings,
        characters=tuple(sheets.everyone(table)),
        monsters=tuple(monsters.containing(db, table.id)),
        faces=tuple((*die, times) for die, times in dice),
    )

    def fight(stored: str, ledger: str, audience: int, secluded: bool) -> ArchivedFight:
        return ArchivedFight(
            fight=Fight.model_validate_json(stored).but(gm=NOBODY, version=1, pacing=Pacing()),
            dice=json.loads(ledger),
            secluded=secluded and audience not in shared,
        )

    def step(stored: str, audience: int, secluded: bool) -> ArchivedStep:
        read = ArchivedStep.model_validate_json(stored)
        return read.but(secluded=bool(not read.fight and secluded and audience not in shared))

    return lambda: present.but(
        fights=tuple(starmap(fight, played)), steps=tuple(starmap(step, logged))
    )


def must_be_able_to_import(table: Table) -> None:
    if not table.game.had_gm:
        raise WrongMoment("This game has no GM yet. Run /game start, then import.")
    table.actor.must_be_gm("import a game")
    if games.has_history(table.db, table.id):
        raise WrongMoment(
            "This game already has characters or fights, and an import never overwrites them. "
            "Import in a fresh channel, or use /game delete here first."
        )


def draft_game(table: Table, data: bytes, archive: Archive) -> int:
    """How many saved monsters it would replace."""
    must_be_able_to_import(table)
    _put_draft(table, b"game", data)
    return bestiary.must_fit(table, archive.monsters)


def drafted_game(table: Table, token: int) -> bytes:
    data = _draft(table, b"game", token)
    must_be_able_to_import(table)
    return data


def import_game(table: Table, token: int, archive: Archive) -> list[int]:
    """Gives the open fights that still need a channel: one channel takes only one."""
    _take_draft(table, b"game", token)
    must_be_able_to_import(table)
    db, here = table.db, table.caller.venue
    unseen = Venue(here.guild, None, 0, 0, secluded=True)
    table.save_game(table.game.but(settings=archive.settings))
    bestiary.keep(table, archive.monsters)
    for character in archive.characters:
        characters.save(db, table.id, character)
    homeless = []
    for each in archive.fights:
        fight = each.fight.but(version=1, pacing=Pacing(since=table.caller.now), gm=table.actor.id)
        key, venue = FightKey(table.id, fight.number), unseen if each.secluded else here
        if fight.open and (each.secluded or fights.open_in(db, table.caller.channel)):
            venue = venue._replace(channel=None)
            homeless.append(fight.number)
        live = fight.open and venue.channel is not None
        deadline = due_at(fight) if live else None
        fights.insert(db, FightRow(table.id, venue, fight, each.dice), deadline)
        if fight.open:
            characters.engage(db, table.id, [f.id for f in fight.fighters], fight.number)
        if live:
            table.to_deliver.add(key)
            table.deadlines += filter(None, [deadline])
        else:
            delivery.mark(db, key, Shown(version=1, stage=1))
    steps.clear(db, table.id)
    for old in archive.steps:
        step = Step(**{field: value for field, value in old if field != "secluded"})
        steps.append(db, table.id, step, unseen if old.secluded else here, 0)
    faces.add(db, table.id, Counter({(sides, face): n for sides, face, n in archive.faces}))
    return homeless


def delete(table: Table, exported: str) -> None:
    """`exported` is the fingerprint of the export that the GM holds."""
    table.actor.must_be_gm("delete the game")
    if fingerprint(table) != exported:
        raise WrongMoment("The game has changed since that export. Run /game delete again.")
    games.delete(table.db, table.id)


def fingerprint(table: Table) -> str:
    # Saving over a monster leaves no step and changes no count.
    return f"{games.fingerprint(table.db, table.id)}-{monsters.checksum(table.db, table.id):x}"
