"""What every reader returns, and how it says where a fault lies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.refusals import Refusal

T = TypeVar("T")
MOST_NOTES = 50


@dataclass(frozen=True)
class Reading(Generic[T]):
    items: tuple[T, ...]
    notes: tuple[str, ...] = ()
    """Plain sentences on what was skipped or assumed."""


def reading_of(items: Sequence[T], notes: Sequence[str]) -> Reading[T]:
    kept = list(dict.fromkeys(notes))
    if len(kept) > MOST_NOTES:
        kept[MOST_NOTES - 1 :] = [f"There are {len(kept) - MOST_NOTES + 1:,} more notes."]
    return Reading(tuple(items), tuple(kept))


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Puts the line's number in front of any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"Line {line}: {refusal}") from None
