"""A fight is checked before it is stored, though only in the parts that an action changed."""

import pytest
from msgspec import ValidationError, json
from msgspec.structs import replace

from bot.game import values
from bot.game.fight.state import Fight
from bot.game.fight.terms import Side
from bot.store import snapshots
from tests.game.play import PARTY, Play


@pytest.fixture
def loaded():
    return snapshots.load(snapshots.dump(Play(*PARTY).fight))


def with_sheet(fight, at, **changes):
    combatant = fight.combatants[at]
    return fight.with_combatant(replace(combatant, sheet=replace(combatant.sheet, **changes)))


FAULTS = {
    "a number": lambda fight: replace(fight, allies=-1),
    "a type": lambda fight: replace(fight, started=None),
    "a nested part": lambda fight: fight.with_side(Side.MONSTERS, picks={"cover": -1}),
    "the first sheet": lambda fight: with_sheet(fight, 0, name=""),
    "the last sheet": lambda fight: with_sheet(fight, -1, hp=-1),
    "one who stays as another leaves": lambda fight: replace(
        fight, combatants=with_sheet(fight, -1, hp=-1).combatants[1:]
    ),
    "too many of the same combatants": lambda fight: replace(
        fight, combatants=fight.combatants * values.COMBATANTS
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("new", [True, False])
def test_what_would_not_load_is_refused(loaded, fault, new):
    broken = FAULTS[fault](loaded)
    with pytest.raises(ValidationError):
        snapshots.dump(broken) if new else snapshots.dump(broken, loaded)
    with pytest.raises(ValidationError):
        snapshots.load(json.encode(broken).decode())


def test_the_text_holds_the_whole_fight(loaded):
    hurt = with_sheet(loaded, 2, hp=1)
    assert values.decode(Fight, snapshots.dump(hurt, loaded)) == hurt


def test_a_fight_loads_as_it_would_after_a_restart(loaded):
    snapshot = snapshots.dump(replace(loaded, ready=[101]), loaded)
    assert snapshots.load(snapshot).ready == (101,)


def test_only_the_latest_fights_are_kept(loaded):
    first = replace(loaded, version=1_000)
    snapshot = snapshots.dump(first, loaded)
    assert snapshots.load(snapshot) is first
    for allies in range(snapshots.KEPT):
        snapshots.dump(replace(first, allies=allies + 1), first)
    assert snapshots.load(snapshot) is not first
    assert snapshots.load(snapshot) == first
