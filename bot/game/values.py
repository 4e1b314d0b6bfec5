"""The base of every stored value, and the limits on what users put in one."""

import unicodedata
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

from bot.refusals import BadInput, OverLimit, quoted
from bot.rules.hit_dice import MOST_HIT_DICE

NAME_LENGTH = 40
REASON_LENGTH = 300
LIVING_CHARACTERS = 200
FIGHTERS = 30
GROUPS = 10
HAZARDS = 5
CUSTOM_POINTS = 15
CONDITIONS = 10
HEADS = 1_000_000
HIT_DICE = MOST_HIT_DICE
HIT_POINTS = 9_999
LEVEL = 100
POINTS = 1_000_000
UPLOAD_BYTES = 5 * 1024 * 1024
SAVED_MONSTERS = 2_000
TRANSFERS_A_MINUTE = 10

NOBODY = 0
"""In place of a user's id: the bot itself, or someone who asked to be forgotten."""

Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH, pattern=r"^[^\r\n]*$")]
OptionalName = Annotated[str, Field(max_length=NAME_LENGTH, pattern=r"^[^\r\n]*$")]
Reason = Annotated[str, Field(max_length=REASON_LENGTH)]
UserId = Annotated[int, Field(ge=0, lt=2**63)]
Number = Annotated[int, Field(ge=0, lt=2**30)]
Instant = Annotated[int, Field(ge=0, lt=2**36)]
"""Seconds since the Unix epoch."""

# Direction overrides and zero-width spaces would let a name reorder a line or pass for another.
_INVISIBLE = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0x200B, 0x2060, 0xFEFF])
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
_set = object.__setattr__


class Value(BaseModel):
    """Stored without the fields that hold their default, so a default must never change."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # Every press copies and compares dozens of values. pydantic's own ways are three times slower,
    # because they allow for extra and private fields.
    def but(self, **changes: Any) -> Self:
        copy = object.__new__(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        _set(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__)
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy

    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and self.__dict__ == other.__dict__)

    def encoded(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


def one_line(text: str) -> str:
    words = unicodedata.normalize("NFC", text).translate(_INVISIBLE).split()
    return "".join(
        c for c in " ".join(words) if unicodedata.category(c) not in ("Cc", "Cs")
    ).strip()


def clean_text(text: str, what: str = "A reason", most: int = REASON_LENGTH) -> str:
    text = one_line(text)
    if len(text) > most:
        raise OverLimit(
            f"{what} takes at most {most} characters, and {quoted(text)} has {len(text):,}. "
            "Shorten it."
        )
    return text


def clean_name(text: str, what: str = "A name") -> str:
    name = clean_text(text, what, NAME_LENGTH)
    if all(unicodedata.category(c)[0] in "CMZ" and unicodedata.category(c) != "Cn" for c in name):
        raise BadInput(f"{what} cannot be blank. Type at least one letter.")
    return name


def name_key(name: str) -> str:
    """Equal for names that a person would call the same."""
    return unicodedata.normalize("NFKC", one_line(name).translate(_APOSTROPHES)).casefold()
