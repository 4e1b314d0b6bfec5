"""A fight is checked before it is stored, though only in the parts that an action changed."""

from functools import partial

import pytest
from msgspec import ValidationError, json
from msgspec.structs import replace

from bot.game import values
from bot.game.fight.state import Fight
from bot.game.fight.terms import Side
from bot.store import snapshots
from tests.game.play import NUMBER, PARTY, Play

dump, load = partial(snapshots.dump, 1), partial(snapshots.load, 1, NUMBER)


@pytest.fixture
def loaded():
    return load(dump(Play(*PARTY).fight))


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
        dump(broken) if new else dump(broken, loaded)
    with pytest.raises(ValidationError):
        load(json.encode(broken).decode())


def test_the_text_holds_the_whole_fight(loaded):
    hurt = with_sheet(loaded, 2, hp=1)
    assert values.decode(Fight, dump(hurt, loaded)) == hurt


def test_a_fight_loads_as_it_would_after_a_restart(loaded):
    snapshot = dump(replace(loaded, ready=[101]), loaded)
    assert load(snapshot).ready == (101,)


def test_a_change_that_was_rolled_back_is_not_loaded(loaded):
    stored = dump(loaded, loaded)
    dump(replace(loaded, allies=5), loaded)
    assert load(stored) == loaded


def test_only_the_latest_fights_are_kept(loaded):
    snapshot = dump(loaded, loaded)
    assert load(snapshot) is loaded
    for game in range(2 * snapshots.KEPT):
        snapshots.dump(2 + game, loaded)
    assert load(snapshot) is not loaded
    assert load(snapshot) == loaded
