"""/check, /roll, /attack and /odds, on set dice."""

import pytest


@pytest.fixture
async def duel(party):
    """Brom is level 2 with Dex 12 and AC 4; Odo is level 3 with Dex 9 and AC 6."""
    await party.run(party.bob, "character edit", dex=12, ac=4)
    await party.run(party.carol, "character edit", dex=9, ac=6)
    return party


async def attack(t, *faces, **options):
    t.dice.set(*faces)
    answer = await t.run(t.gm, "attack", **options)
    assert not answer.private, answer
    assert not t.dice.faces
    return answer


def damage(answer):
    """None for a miss."""
    if "telling blow" not in answer:
        assert "still undecided" in answer
        return None
    return int(answer.text.split(" damage")[0].split("*")[-1])


async def test_a_check_reads_each_kind_of_face_in_public(table):
    for score, face, verdict, chance in (
        (12, 11, "Success", "3/5"),
        (12, 12, "Critical", "3/5"),
        (12, 13, "Failure", "3/5"),
        (20, 20, "Fumble", "19/20"),
    ):
        table.dice.set(face)
        answer = await table.run(table.alice, "check", score=score)
        assert not answer.private
        assert verdict in answer
        assert chance in answer


async def test_a_roll_shows_its_total_and_each_die(table):
    table.dice.set(3, 5)
    answer = await table.run(table.alice, "roll", dice="2D6 + 1")
    assert "**9** (3, 5)" in answer
    assert not answer.private
    assert table.dice.rolled == [(6, 3), (6, 5)]

    table.dice.otherwise = lambda sides: sides
    assert "100000" in (await table.run(table.alice, "roll", dice="100d1000")).text.replace(",", "")


async def test_the_dex_method_deals_the_roll_up_to_the_ac(table):
    for face, options, dealt in (
        (3, {}, 3),
        (11, {}, 5),
        (13, {}, None),
        (11, {"dice": 2, "bonus": 1}, 11),
        (2, {"bonus": -5}, 1),
        (11, {"ac": -2}, 1),
    ):
        assert damage(await attack(table, face, **{"dex": 12, "ac": 5} | options)) == dealt
    assert "3/5" in await attack(table, 11, dex=12, ac=5)
    assert "fumble" in await attack(table, 20, dex=20, ac=5)


async def test_a_monster_has_dex_10(table):
    assert "Critical" in await attack(table, 10, ac=5)
    assert damage(await attack(table, 11, ac=5)) is None


async def test_the_ac_method_rolls_under_ac_and_then_d6s(table):
    answer = await attack(table, 5, 4, 3, method="ac", ac=7, dice=2, bonus=1)
    assert damage(answer) == 8
    assert "7/20" in answer
    assert table.dice.rolled == [(20, 5), (6, 4), (6, 3)]
    assert damage(await attack(table, 8, method="ac", ac=7, dex=18)) is None


async def test_in_an_opposed_attack_the_higher_success_wins(table):
    terms = {"method": "opposed", "dex": 12, "ac": 14}
    for faces, dealt in (
        ((9, 8, 4), 4),
        ((2, 15, 6), 6),
        ((9, 9), None),
        ((9, 10), None),
        ((13, 15), None),
    ):
        answer = await attack(table, *faces, **terms)
        assert damage(answer) == dealt
        assert "69/200" in answer


async def test_best_of_two_takes_a_strictly_higher_level(table):
    answer = await attack(table, 18, 4, dex=12, ac=5, level=3, defender_level=2)
    assert damage(answer) == 4
    assert "21/25" in answer
    assert damage(await attack(table, 18, dex=12, ac=5, level=2, defender_level=2)) is None
    terms = {"ac": 7, "level": 3, "defender_level": 1}
    assert damage(await attack(table, 19, 6, 2, method="ac", **terms)) == 2
    assert damage(await attack(table, 19, 6, 5, 3, method="opposed", **terms)) == 3
    assert damage(await attack(table, 18, level_method="none", **terms)) is None


async def test_swap_and_open_ended(table):
    swap = {"level_method": "swap", "dex": 8, "level": 14}
    assert damage(await attack(table, 13, ac=5, **swap)) == 5
    assert damage(await attack(table, 13, 2, 6, method="opposed", ac=14, **swap)) == 6
    open_ended = {"level_method": "open-ended", "dex": 12, "level": 9, "ac": 2}
    assert damage(await attack(table, 8, **open_ended)) == 8
    assert damage(await attack(table, 9, **open_ended)) == 2


async def test_a_naked_fighter_must_be_outrolled(table):
    terms = {"dex": 12, "ac": 9, "defender_level": 4, "opponents": 2}
    assert damage(await attack(table, 9, move=9, **terms)) is None
    assert damage(await attack(table, 10, move=9, **terms)) == 9
    assert "impossible" in await attack(table, 12, move=12, **terms)


async def test_settings_give_the_defaults_and_one_roll_overrides_them(party):
    t = party
    await t.run(t.gm, "game settings", method="ac", level_method="none")
    assert damage(await attack(t, 7, 2, ac=7, level=5, defender_level=1)) == 2
    assert damage(await attack(t, 9, ac=7, method="dex")) == 7
    assert damage(await attack(t, 9, ac=7)) is None

    await t.run(t.gm, "game settings", method="dex", level_method="swap")
    assert damage(await attack(t, 14, ac=7, level=15)) == 7
    # Swap does not go with this method, and the roll did not ask for it.
    assert damage(await attack(t, 14, ac=7, level=15, method="ac")) is None


async def test_the_critical_settings(party):
    t, terms = party, {"dex": 12, "ac": 5, "level": 7, "level_method": "swap"}
    assert "Critical" not in await attack(t, 7, **terms)
    await t.run(t.gm, "game settings", second_critical=True)
    assert "Critical" in await attack(t, 7, **terms)
    for effect, dealt in (("none", 5), ("uncapped", 12), ("double", 10)):
        await t.run(t.gm, "game settings", critical_effect=effect)
        assert damage(await attack(t, 12, **terms)) == dealt


async def test_named_characters_bring_their_numbers_and_typed_ones_win(duel):
    t = duel
    assert damage(await attack(t, 11, attacker="brom", defender="odo")) == 6
    assert damage(await attack(t, 10, 8, attacker="odo", defender="brom")) == 4
    typed = {"dex": 15, "ac": 9, "level": 1}
    assert damage(await attack(t, 14, attacker="odo", defender="brom", **typed)) == 9


@pytest.mark.parametrize(
    ("system", "style", "on_sheet", "descending", "ascending"),
    [
        ("bx", "descending", 4, 4, 15),
        ("bx", "ascending", 15, 4, 15),
        ("basic-fantasy", "ascending", 15, 5, 15),
        ("lotfp", "ascending", 15, 6, 15),
    ],
)
async def test_a_sheets_ac_is_turned_the_methods_way(
    party, system, style, on_sheet, descending, ascending
):
    t = party
    await t.run(t.gm, "game settings", system=system, ac_style=style)
    await t.run(t.bob, "character edit", ac=on_sheet)
    assert damage(await attack(t, 9, defender="Brom")) == descending
    assert damage(await attack(t, descending + 1, defender="Brom", method="ac")) is None
    assert damage(await attack(t, 9, ascending, defender="Brom", method="opposed")) is None
    assert damage(await attack(t, 9, ascending + 1, 3, defender="Brom", method="opposed")) == 3
    assert damage(await attack(t, 9, defender="Brom", ac=7)) == 7


async def test_damage_is_applied_once_logged_and_undone(duel):
    t = duel
    blow = await attack(t, 9, defender="Brom")
    assert "11/11 hp" in await t.sheet("Brom")
    await t.refused(t.press(t.alice, "Apply damage", blow), "not your character")

    await t.restart()
    applied = await t.press(t.bob, "Apply damage", blow)
    assert "7/11 hp" in applied
    assert not applied.private
    await t.refused(t.press(t.gm, "Apply damage", blow), "already")
    log = await t.press(t.alice, "Between fights", await t.run(t.alice, "fight log"))
    assert "4 damage" in log

    await t.press(t.gm, "Undo", await t.run(t.gm, "gm undo"))
    assert "11/11 hp" in await t.sheet("Brom")


async def test_two_presses_at_once_apply_the_damage_once(duel):
    t = duel
    blow = await attack(t, 9, defender="Brom")
    control = blow.buttons["Apply damage"]
    answers = await t.together(t.click(t.bob, control, blow), t.click(t.gm, control, blow))
    assert sorted(answer.private for answer in answers) == [False, True]
    assert "7/11 hp" in await t.sheet("Brom")


async def test_only_a_hit_on_a_character_offers_the_button(duel):
    assert not (await attack(duel, 15, defender="Brom")).buttons
    assert not (await attack(duel, 5, attacker="Brom", ac=5)).buttons


async def test_a_blow_can_kill_and_the_dead_take_no_more(duel):
    t = duel
    first, second = [await attack(t, 9, defender="Odo") for _ in range(2)]
    assert "dead" in await t.press(t.gm, "Apply damage", first)
    await t.refused(t.press(t.gm, "Apply damage", second), "dead")
    await t.refused(t.run(t.gm, "attack", defender="Odo"), "Odo is dead")


async def test_bad_terms_are_refused_before_any_die(duel):
    t = duel
    for command, options, words in (
        ("check", {"score": 0}, "1 to 20"),
        ("check", {"score": 21}, "1 to 20"),
        ("roll", {"dice": "lots"}, "lots"),
        ("roll", {"dice": "101d6"}, "100"),
        ("roll", {"dice": "d1001"}, "1,000"),
        ("attack", {"dex": 12}, "needs the defender's AC"),
        ("attack", {"ac": 5, "dex": 21}, "1 to 20"),
        ("attack", {"ac": 5, "dice": 0}, "Damage dice"),
        ("attack", {"ac": 5, "level": -1}, "level"),
        ("attack", {"ac": 5, "method": "ac", "level_method": "swap"}, "never uses Dex"),
        ("attack", {"ac": 5, "method": "ac", "level_method": "open-ended"}, "no cap"),
        ("attack", {"ac": 5, "method": "opposed", "level_method": "open-ended"}, "no cap"),
        ("attack", {"ac": 9, "move": 9, "defender_level": 3, "opponents": 2}, "at most 1"),
        ("attack", {"ac": 9, "move": 120}, "3/6/9/12"),
        ("attack", {"defender": "Pip"}, "no AC"),
        ("attack", {"attacker": "Pip", "ac": 5}, "no Dex"),
        ("attack", {"defender": "Zed"}, "Zed"),
        ("attack", {"defender": "o"}, "Which one"),
        ("odds", {"party": 1, "monsters": 1, "save": 12}, "both save and hp"),
        ("odds", {"party": 1, "monsters": 1, "save": 21, "hp": 3}, "2 to 20"),
        ("odds", {"party": 1, "monsters": 1, "save": 12, "hp": 0}, "Hit points"),
    ):
        await t.refused(t.run(t.alice, command, **options), words)


async def test_odds_are_private_and_change_nothing(party):
    t, before = party, party.stored()
    answer = await t.run(t.alice, "odds", party=3, monsters=2)
    assert answer.private
    assert "win 7/12, draw 5/36, loss 5/18" in answer
    assert "65%" in await t.run(t.alice, "odds", party=6, monsters=0, save=16, hp=3)
    assert t.stored() == before
