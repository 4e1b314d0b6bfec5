"""Which fight's harm still stands on a sheet. Healing mends the oldest harm first."""

from operator import attrgetter

from msgspec.structs import replace

from bot.game.characters import Character, Wound

_MOST_LISTED = 20
_hp, _fight = attrgetter("hp"), attrgetter("fight")  # Each failed save runs through the list.


def _all_wounds(sheet: Character) -> list[Wound]:
    """They add up to the hit points that are missing."""
    wounds = list(sheet.wounds)
    healed = sum(map(_hp, wounds)) - (sheet.max_hp - sheet.hp)
    if healed < 0:
        earlier = wounds.pop().hp if wounds and not wounds[-1].fight else 0
        return [*wounds, Wound(hp=earlier - healed)]
    while wounds and healed >= wounds[0].hp:
        healed -= wounds.pop(0).hp
    return [replace(wounds[0], hp=wounds[0].hp - healed), *wounds[1:]] if wounds else []


def _with_wounds(sheet: Character, wounds: list[Wound]) -> Character:
    wounds = list(filter(_hp, wounds))
    if not any(map(_fight, wounds)):
        wounds = []  # They follow from the hit points.
    while len(wounds) > _MOST_LISTED:
        wounds[:2] = [Wound(hp=wounds[0].hp + wounds[1].hp)]
    return replace(sheet, wounds=tuple(wounds))


def after_change(before: Character, after: Character) -> Character:
    """`after`, without the wounds and drains that the change has mended."""
    if not (after.wounds or after.drains):
        return after
    regained = max(0, (after.level or 0) - (before.level or 0))
    return replace(_with_wounds(after, _all_wounds(after)), drains=after.drains[regained:])


def standing_harm(sheet: Character, fight: int) -> int:
    return sum([wound.hp for wound in _all_wounds(sheet) if wound.fight == fight])


def with_standing_harm(before: Character, after: Character, fight: int) -> Character:
    """Puts the change in hit points down to this fight."""
    wounds, lost = _all_wounds(before), before.hp - after.hp
    if fight in (fights := list(map(_fight, wounds))):
        at = fights.index(fight)
        wounds[at] = Wound(fight=fight, hp=max(wounds[at].hp + lost, 0))
    else:
        wounds.append(Wound(fight=fight, hp=max(lost, 0)))
    return _with_wounds(after, wounds)
