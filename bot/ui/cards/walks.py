"""A player's private walk through their own dice."""

from collections.abc import Sequence

from bot.game.characters import Status
from bot.game.fight import Fight, Fighter, Guard
from bot.game.harm import fate_words, throw_name
from bot.game.monsters import HazardKind
from bot.game.turn import Actor
from bot.game.walk import DAMAGE, SAVE, Throw, due_throw, result_for, walk
from bot.rules.contest import Result
from bot.ui.screens import Block, Button, Ids, Screen, main_button, page_buttons, page_of, switch
from bot.ui.text import plain

_PAGE = 10
_SETTINGS = {
    Result.WIN: "The fight is won, but at what cost?",
    Result.DRAW: "The fight is a draw, but at what cost?",
    Result.LOSS: "The fight is lost. This die decides who gets away.",
}


def _rolled(throw: Throw) -> str:
    assert throw.die
    return f"🎲 Rolled **{throw.die.face}**{' (real die)' if throw.die.real else ''}"


def _save_lines(fight: Fight, fighter: Fighter, throw: Throw) -> list[str]:
    result = result_for(fight, fighter)
    why = "armored, so the best save" if throw.protected else "unarmored, so the worst save"
    setting = _SETTINGS[result] if result is fight.result else "An escape: they save as on a draw."
    lines = [setting, f"**Save vs Combat**: needs {throw.target} or more ({why})."]
    if throw.die is None:
        return lines
    if result is Result.LOSS:
        meaning = (
            "They flee, taking a fresh d20 of damage."
            if throw.passed
            else ("In a lost fight that is death, whatever their hit points.")
        )
    else:
        meaning = (
            "No damage."
            if throw.passed
            else (
                f"They take **{throw.die.face} damage**.\n"
                "-# The failed die is itself the damage, so a near miss hurts most."
            )
        )
    return [*lines, f"{_rolled(throw)}: {'passed' if throw.passed else 'failed'}. {meaning}"]


def _hazard_lines(fight: Fight, fighter: Fighter, throw: Throw, veil: bool) -> list[str]:
    hazard = throw.hazard
    assert hazard
    why = (
        "a countermeasure, so the best save"
        if throw.protected
        else "no countermeasure, so the worst save"
    )
    lines = [
        f"**Second {plain(throw_name(fight, throw, veil))}**: needs {throw.target} or more ({why})."
    ]
    if throw.die is None:
        if not (veil or throw.protected):
            example = hazard.countermeasure and f" For example: {plain(hazard.countermeasure)}."
            lines.append(f"-# If they have one, press Countermeasure before you roll.{example}")
        return lines
    if throw.passed:
        return [*lines, f"{_rolled(throw)}: passed. It has no effect."]
    meaning = "It leaves a condition, until a GM clears it."
    if hazard.kind is HazardKind.DRAIN and fighter.sheet.level is not None:
        meaning = "It takes a level."
    elif hazard.kind is HazardKind.DISABLING:
        meaning = "They are out of later fights until a GM clears it."
    return [*lines, f"{_rolled(throw)}: failed. {meaning}"]


def _roll_label(throw: Throw) -> str:
    return {SAVE: "Roll my save", DAMAGE: "Roll damage"}.get(throw.purpose, "Roll second save")


def walk_screen(ids: Ids, fight: Fight, fighter: Fighter, actor: Actor, several: bool) -> Screen:
    veil, due = fight.veiled_for(actor), due_throw(fight, fighter)
    blocks: list[Block] = [f"### {plain(fighter.name)}"]
    for throw in walk(fight, fighter).throws:
        if throw.die is None and not due:
            break
        if throw.purpose == SAVE:
            blocks.append("\n".join(_save_lines(fight, fighter, throw)))
        elif throw.hazard:
            blocks.append("\n".join(_hazard_lines(fight, fighter, throw, veil)))
        elif throw.die:
            blocks.append(f"{_rolled(throw)} while fleeing: **{throw.die.face} damage**.")
    buttons = []
    if due:
        blocks.append(f"Now at {fighter.sheet.health}.")
        buttons.append(main_button(_roll_label(due), ids("die", fighter.id, due.purpose)))
        if due.hazard and not veil and fighter.guards.get(due.hazard.id) is not Guard.DISALLOWED:
            lit = fighter.guarded(due.hazard.id)
            buttons.append(
                switch("Countermeasure", ids("claim", fighter.id, due.hazard.id, not lit), lit)
            )
    else:
        dead = fighter.sheet.status is Status.DEAD
        blocks.append(
            f"{'💀 ' if dead else ''}**{plain(f'{fighter.name}: {fate_words(fighter)}')}.**"
        )
        if dead:
            buttons.append(main_button("New character", Ids(ids.game)("new-character")))
    if several:
        buttons.append(Button("My other characters", ids("saves", 0)))
    return Screen([*blocks, buttons])


def walk_list(ids: Ids, fight: Fight, mine: Sequence[Fighter], actor: Actor, page: int) -> Screen:
    shown, page, pages = page_of(mine, page, _PAGE)
    lines, buttons, veil = ["### Your saves"], [], fight.veiled_for(actor)
    for fighter in shown:
        due = due_throw(fight, fighter)
        faces = ", ".join(str(t.die.face) for t in walk(fight, fighter).throws if t.die)
        state = f"{throw_name(fight, due, veil)} to roll" if due else fate_words(fighter)
        lines.append(
            f"**{plain(fighter.name)}** · {f'🎲 {faces} · ' if faces else ''}{plain(state[:120])}"
        )
        # A first save is rolled at once; a later die opens the walk, where a claim can be made.
        buttons.append(Button(fighter.name, ids("die", fighter.id, SAVE)))
    dues = [due for fighter in mine if (due := due_throw(fight, fighter))]
    everyone = []
    if any(due.purpose == SAVE for due in dues):
        everyone.append(main_button("Roll all", ids("save-all")))
        lines.append("-# Choose one, or roll Save vs Combat for all.")
    elif dues:
        everyone.append(main_button("Roll all that is left", ids("finish-all")))
    return Screen(
        ["\n".join(lines), buttons, [*everyone, *page_buttons(page, pages, ids("saves"))]]
    )
