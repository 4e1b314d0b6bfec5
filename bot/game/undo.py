"""Steps of the record, and taking one back."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.game.characters import Character, name_list
from bot.game.fight import Fight, Phase
from bot.game.play import advanced
from bot.game.turn import Note, Turn
from bot.game.values import NOBODY, Instant, Number, UserId, Value
from bot.refusals import WrongMoment


class Step(Value):
    """Shown and never replayed, so a mended rule cannot rewrite an old fight."""

    fight: Number = 0
    """0 for what happened between fights."""
    at: Instant
    by: UserId = NOBODY
    notes: tuple[Note, ...]
    undone: bool = False


class SheetChange(Value):
    before: Character
    after: Character


class Rewind(NamedTuple):
    """What a step replaced."""

    fight: Fight | None
    sheets: tuple[SheetChange, ...]


def rewound_sheets(rewind: Rewind, present: Mapping[int, Character]) -> dict[int, Character]:
    """The sheets as they were, unless that would wipe something that has happened since."""
    restored, changed = {}, []
    for change in rewind.sheets:
        now = present[change.after.id]
        # Going away or changing hands since then is no obstacle, and is kept.
        kept = {
            field: getattr(now, field)
            for field in ("owner", "away")
            if getattr(now, field) != getattr(change.after, field)
        }
        if change.after.but(**kept) != now:
            changed.append(now)
        restored[now.id] = change.before.but(**kept)
    if changed:
        raise WrongMoment(
            f"{name_list(changed)} changed after that step, and undoing it would wipe the change. "
            "Use /gm correct, /gm revive or /hp instead."
        )
    return restored


def rewound_fight(
    fight: Fight, earlier: Fight, sheets: Mapping[int, Character], turn: Turn
) -> Fight:
    """What was said stays said: a reveal, the pace, the GM's rulings, the ids in posted buttons."""
    exposed = {hazard.id for hazard in fight.hazards if hazard.exposed}
    # A closed fight shows its characters as it left them.
    fighters = (f.but(sheet=sheets[f.id]) if earlier.open else f for f in earlier.fighters)
    restored = earlier.but(
        fighters=tuple(f for f in fighters if f.sheet.fit or earlier.phase is not Phase.BUILDING),
        hazards=tuple(h.but(exposed=h.id in exposed) for h in earlier.hazards),
        hidden=fight.hidden,
        gm=fight.gm,
        settings=fight.settings,
        bulletin=fight.bulletin,
        last_id=fight.last_id,
        pacing=fight.pacing.but(since=turn.now, reminders=0),
    )
    return advanced(fight, restored, turn)
