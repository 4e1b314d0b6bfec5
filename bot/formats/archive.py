"""A whole game as versioned JSON. It names no GM and no channel, so it grants nobody rights."""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from bot.game import values
from bot.game.characters import Character
from bot.game.fight import Fight, Phase
from bot.game.monsters import Monster
from bot.game.settings import Settings
from bot.game.turn import Die
from bot.game.undo import Step
from bot.game.values import Value, name_key
from bot.refusals import BadInput, OverLimit, quoted
from bot.rules.dice import MOST_SIDES

FORMAT = 1
UNPACKED_BYTES = 50 * 1024 * 1024
_MOST_SHRINKAGE = 60
_MEND = "Use the file from /game export as it came."

_Sides = Annotated[int, Field(ge=1, le=MOST_SIDES)]


class ArchivedFight(Value):
    fight: Fight
    dice: dict[str, Die] = Field(default={})
    secluded: bool = False
    """It was played where the rest of the game could not see it."""


class ArchivedStep(Step):
    secluded: bool = False


class Archive(Value):
    kind: Literal["one-roll-game"]
    format: int
    settings: Settings = Settings()
    characters: tuple[Character, ...] = ()
    monsters: Annotated[tuple[Monster, ...], Field(max_length=values.SAVED_MONSTERS)] = ()
    fights: tuple[ArchivedFight, ...] = ()
    steps: tuple[ArchivedStep, ...] = ()
    faces: tuple[tuple[_Sides, _Sides, Annotated[int, Field(ge=1, lt=2**40)]], ...] = ()
    """Sides, face and times."""


def write_archive(archive: Archive) -> tuple[str, bytes]:
    """A file name and its content, packed if it would not fit an upload otherwise."""
    data = archive.encoded().encode()
    if len(data) <= values.UPLOAD_BYTES:
        return "one-roll-game.json", data
    return "one-roll-game.json.gz", gzip.compress(data, mtime=0)


def _unpacked(data: bytes) -> bytes:
    if len(data) > values.UPLOAD_BYTES:
        raise OverLimit(f"That file is past the limit of 5 MB. {_MEND}")
    if not data.startswith(b"\x1f\x8b"):
        return data
    most = min(UNPACKED_BYTES, max(len(data) * _MOST_SHRINKAGE, values.UPLOAD_BYTES))
    try:
        unpacked = zlib.decompressobj(wbits=31).decompress(data, most + 1)
    except zlib.error:
        raise BadInput(f"That file is damaged, and will not unpack. {_MEND}") from None
    if len(unpacked) > most:
        raise OverLimit(f"That file unpacks to far more than an export would. {_MEND}")
    return unpacked


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data)
    except json.JSONDecodeError as error:
        raise BadInput(f"Line {error.lineno} of that file is not JSON. {_MEND}") from None
    except (ValueError, RecursionError):
        raise BadInput(f"That file is not a game export. {_MEND}") from None


def read_archive(data: bytes) -> Archive:
    document = _parsed(_unpacked(data))
    if not isinstance(document, dict) or document.get("kind") != "one-roll-game":
        raise BadInput(
            "That file is not a game export. For a party sheet use /character import, "
            "and for a bestiary /monster import."
        )
    if document.get("format") != FORMAT:
        raise BadInput(
            f"That export has format {quoted(str(document.get('format')))}, and this bot reads "
            f"format {FORMAT}. Ask its host to upgrade it."
        )
    # One record at a time: other games get their turn, and the first fault ends the reading.
    for field, kind in _RECORDS.items():
        if isinstance(records := document.get(field), list):
            document[field] = [
                _validated(kind, record, f"{field} {n}") for n, record in enumerate(records, 1)
            ]
    archive: Archive = _validated(Archive, document, "the game")
    if fault := next(iter(_faults(archive)), None):
        raise BadInput(f"That export does not hold together: {fault}. {_MEND}")
    return archive


_RECORDS: dict[str, type[Value]] = {
    "characters": Character,
    "monsters": Monster,
    "fights": ArchivedFight,
    "steps": ArchivedStep,
}


def _validated(kind: type[Value], record: Any, where: str) -> Any:
    try:
        value = kind.model_validate(record)
        if kind is not Archive:
            value.encoded()  # JSON can spell half a character, which nothing can store.
    except ValidationError as error:
        first = error.errors()[0]
        place = quoted(".".join(map(str, first["loc"])), 60)
        raise BadInput(f"In {where}, {place} is wrong: {first['msg'][:100]}. {_MEND}") from None
    except ValueError:
        raise BadInput(f"In {where}, some text is not readable. {_MEND}") from None
    return value


def _repeats(things: Iterable[object]) -> bool:
    return any(times > 1 for times in Counter(things).values())


def _faults(archive: Archive) -> Iterable[str]:
    sheets = {character.id: character for character in archive.characters}
    living = [name_key(character.name) for character in archive.characters if character.living]
    fights = [each.fight for each in archive.fights]
    if len(sheets) < len(archive.characters) or _repeats(living):
        yield "two characters share a name or number"
    if len(living) > values.LIVING_CHARACTERS:
        yield f"it has more than {values.LIVING_CHARACTERS} living characters"
    if any(character.hp > character.max_hp for character in archive.characters):
        yield "a character has more hit points than their maximum"
    if _repeats([0, *(fight.number for fight in fights)]):
        yield "two fights share a number"
    if _repeats(f.id for fight in fights if fight.open for f in fight.fighters):
        yield "a character is in two open fights"
    if any(face > sides for sides, face, _ in archive.faces):
        yield "it counts a face that its die does not have"
    for fight in fights:
        if any(f.id not in sheets for f in fight.fighters):
            yield f"fight {fight.number} has a character who is not in the game"
        if fight.open and any(f.sheet != sheets[f.id] for f in fight.fighters):
            yield f"fight {fight.number} is open and disagrees with a character's sheet"
        if fight.phase is Phase.LAST_CHANCE and not fight.contests:
            yield f"fight {fight.number} is in its last chance without a roll"
        if fight.phase is Phase.BUILDING and len(fight.contests) >= fight.settings.contests:
            yield f"fight {fight.number} is still being built after its last roll"
