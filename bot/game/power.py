"""Each side's combat power, point by point, and the odds that follow from it."""

from collections.abc import Iterable

from bot.game.fight import Fight, Fighter, Item, Phase, Side
from bot.rules.contest import outnumbering
from bot.rules.odds import Odds, fight_odds


def heads(fight: Fight, side: Side) -> int:
    nameless = sum(group.count for group in fight.force(side).groups)
    return nameless + (len(fight.fighters) + fight.allies if side is Side.PARTY else 0)


def brings_points(fight: Fight, fighter: Fighter) -> bool:
    return not fight.battle and (fight.settings.retainer_points or not fighter.sheet.retainer)


def _character_items(fight: Fight) -> Iterable[Item]:
    counted = [fighter for fighter in fight.fighters if brings_points(fight, fighter)]
    for label, names in (
        ("Fighter", [f.name for f in counted if f.sheet.fighter and f.equipped]),
        ("Magic item", [f.name for f in counted if f.switch("magic_item")]),
        ("Spell", [f.name for f in counted if f.sheet.caster and f.spell]),
    ):
        if names:
            plural = "s" if len(names) > 1 else ""
            yield Item(label=label + plural, points=len(names), names=tuple(names))


def tally(fight: Fight, side: Side) -> tuple[Item, ...]:
    """The side's points as things stand now."""
    force, advantages = fight.force(side), fight.advantages(side)
    own = heads(fight, side)
    other = heads(fight, Side.MONSTERS if side is Side.PARTY else Side.PARTY)
    items = []
    if points := outnumbering(own, other, fight.settings.outnumber_cap):
        items.append(Item(label=f"Outnumber, {own:,} to {other:,}", points=points, secret=True))
    if force.groups:
        label = "Highest Hit Dice" if len(force.groups) > 1 else "Hit Dice"
        items.append(Item(label=label, points=max(group.hd for group in force.groups)))
    if side is Side.PARTY:
        items += _character_items(fight)
    items += [
        Item(label=advantage.label, points=1, by=force.picks[key])
        for key, advantage in advantages.items()
        if key in force.picks
    ]
    items += [Item(label=c.name, points=c.points, by=c.by) for c in force.customs]
    return tuple(items)


def items_shown(fight: Fight, side: Side) -> tuple[Item, ...]:
    """Live while building; after that, as the final contest counted them."""
    if fight.phase is Phase.BUILDING or not fight.contests:
        return tally(fight, side)
    final = fight.contests[-1]
    return (*final.party, *final.granted) if side is Side.PARTY else final.monsters


def total(items: Iterable[Item]) -> int:
    return sum(item.points for item in items)


def odds_of(fight: Fight, extra: int = 0) -> Odds:
    """`extra` is a what-if: more points for the party."""
    if fight.phase is not Phase.BUILDING:
        return Odds.certain(fight.result)
    ours, theirs = (total(tally(fight, side)) for side in Side)
    return fight_odds(ours + extra, theirs, fight.settings.contests, fight.results)


def recounted(fight: Fight) -> Fight:
    """In the last chance, a GM's mended switch reads the same d6s again."""
    if fight.phase is not Phase.LAST_CHANCE:
        return fight
    *earlier, final = fight.contests
    final = final.but(party=tally(fight, Side.PARTY), monsters=tally(fight, Side.MONSTERS))
    return fight.but(contests=(*earlier, final))
