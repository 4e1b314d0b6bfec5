"""The record: the list of fights, one fight's log and recap, and what awaits a member."""

from collections.abc import Iterable, Sequence

from bot.game.characters import Character
from bot.game.contests import result_words
from bot.game.fight import Fight, Fighter, Phase, Side
from bot.game.harm import fate_words
from bot.game.turn import Actor
from bot.game.undo import Step
from bot.game.walk import due_throw
from bot.rules.contest import Result
from bot.service.history import Awaiting
from bot.service.undoing import Undoing
from bot.ui.cards import sides
from bot.ui.cards.fight_card import roll_button
from bot.ui.cards.last_chance import waiting_proposals
from bot.ui.cards.reminders import card_link
from bot.ui.screens import Button, Ids, Screen, grave_button, page_buttons, paged
from bot.ui.text import counted, cut, mention, note_lines, pages_of, plain, when

FIGHTS_A_PAGE = 5
_NOT_UNDONE = " Undo passes over /hp between fights: mend that with /hp or /gm revive."


def _standing(fight: Fight) -> str:
    if fight.phase is Phase.CANCELLED:
        return "called off"
    return "still open" if fight.open else result_words(fight, fight.result)


def fight_list(ids: Ids, fights: Sequence[Fight], page: int, pages: int, actor: Actor) -> Screen:
    lines = [
        f"**{cut(sides.title(fight, fight.veiled_for(actor)), 600)}**\n"
        f"-# {when(fight.started, 'd')} · {_standing(fight)}"
        for fight in fights
    ]
    return Screen(
        [
            "### Fights",
            "\n".join(lines) or "None yet. A GM opens one with /fight start.",
            [Button(f"Fight {fight.number}", ids("log", fight.number, 0)) for fight in fights],
            [
                *page_buttons(page, pages, ids("fights")),
                Button("Between fights", ids("between", 0)),
            ],
        ]
    )


def step_lines(steps: Iterable[Step], veil: bool) -> list[str]:
    lines = []
    for step in steps:
        if notes := note_lines(step.notes, veil):
            by = f" · {mention(step.by)}" if step.by else ""
            lines += [f"-# {when(step.at)}{by}{' · undone' if step.undone else ''}"]
            lines += [f"~~{note}~~" if step.undone else note for note in notes]
    return lines


def _fate(fight: Fight, fighter: Fighter) -> str:
    if due_throw(fight, fighter):
        return f"{fighter.sheet.health}, still to roll"
    return fate_words(fighter)


def recap_lines(fight: Fight, veil: bool) -> list[str]:
    ruled = ", by the GM's ruling" if fight.ruling and fight.phase is Phase.OVER else ""
    lines = [f"**{sides.title(fight, veil)}**", f"Result: {_standing(fight)}{ruled}."]
    if fight.contests and not veil:
        totals = ", ".join("{} against {}".format(*contest.totals) for contest in fight.contests)
        lines.append(f"Rolled {totals}.")
    if fight.phase is not Phase.BUILDING:
        lines += [plain(f"{fighter.name}: {_fate(fight, fighter)}.") for fighter in fight.fighters]
    earned = bool(fight.fighters) and fight.phase is Phase.OVER and fight.result is Result.WIN
    if earned and not veil:
        fate = "driven off" if fight.unharmable else fight.fate or "slain or captured"
        lines += [
            f"Monsters beaten, for experience ({fate}):",
            *sides.group_lines(fight, Side.MONSTERS),
        ]
    if fight.hidden and not veil:
        lines.append(f"-# Still secret from the players, until /gm reveal fight:{fight.number}.")
    return lines


def fight_log(ids: Ids, fight: Fight, steps: Sequence[Step], veil: bool, page: int) -> Screen:
    title, *recap = recap_lines(fight, veil)
    buttons = [
        Button("Recap to copy", ids("recap", fight.number)),
        Button("All fights", ids("fights", 0)),
    ]
    lines = [*recap, "**Step by step**", *step_lines(steps, veil)]
    return paged(title, lines, page, ids("log", fight.number), buttons)


def between_fights(ids: Ids, steps: Sequence[Step], page: int) -> Screen:
    lines = step_lines(steps, veil=False) or ["Nothing yet."]
    back = [Button("All fights", ids("fights", 0))]
    return paged("### Between fights, newest first", lines, page, ids("between"), back)


def _first_page(lines: Sequence[str], most: int) -> str:
    first, *rest = pages_of(lines, most)
    return f"{first}\n… and more, in /fight log" if rest else first


def changed_since(ids: Ids, fight: Fight, steps: Sequence[Step]) -> Screen:
    lines = [f"{mention(s.by, 'Someone')} · {line}" for s in steps for line in note_lines(s.notes)]
    return Screen(
        [
            "### Not rolled yet\nThe fight changed since you looked:",
            _first_page(lines, 3_000),
            sides.score_line(fight, veil=False),
            [roll_button(ids, fight)],
        ]
    )


def _undo_effect(now: Character, then: Character) -> str:
    parts = [
        f"{now.health} → {then.health}" if now.health != then.health else "",
        f"level {now.level} → {then.level}" if now.level != then.level else "",
        f"saves {now.saves} → {then.saves}" if now.saves != then.saves else "",
        *(f"has {c.name} again" for c in then.conditions if c not in now.conditions),
        *(f"loses {c.name}" for c in now.conditions if c not in then.conditions),
    ]
    return plain(f"{now.name}: {', '.join(filter(None, parts)) or 'the sheet goes back'}")


def undo_question(ids: Ids, plan: Undoing) -> Screen:
    effects = [_undo_effect(change.before, change.after) for change in plan.changes]
    passed_over = "" if plan.fight and plan.fight.open else _NOT_UNDONE
    if plan.fight and plan.rewind.fight and plan.fight.phase is not plan.rewind.fight.phase:
        effects.append(f"The fight goes back to: {plan.rewind.fight.phase.replace('-', ' ')}")
    return Screen(
        [
            "### Undo this?",
            _first_page(step_lines([plan.step], veil=False), 1_800),
            _first_page(effects, 1_500),
            "-# Dice stick: pressed again, each falls as it did. Only /gm reroll replaces one."
            + passed_over,
            [grave_button("Undo", ids("undo", plan.seq))],
        ]
    )


def _task(awaiting: Awaiting) -> str:
    fight, names = awaiting.fight, plain(cut(", ".join(awaiting.characters), 200))
    if awaiting.stuck:
        use = "Use" if awaiting.gm else "Ask a GM to use"
        return f"its card is stuck. {use} /fight show fight:{fight.number} where it should go on"
    if fight.phase is Phase.SAVES:
        return f"saves for {names}"
    if fight.phase is Phase.BUILDING:
        return "roll the fight"
    if not awaiting.gm:
        return f"a last chance for {names}"
    waiting = len(waiting_proposals(fight))
    return f"answer {counted(waiting, 'proposal')}" if waiting else "call for saves"


def pending_lines(found: Sequence[Awaiting]) -> list[str]:
    lines = [
        f"Fight {each.fight.number}, since {when(each.fight.pacing.since, 'R')}: {_task(each)}. "
        + (card_link(each.venue, each.card) if not each.stuck else "")
        for each in found
    ]
    return ["**Waiting for you**", *lines] if lines else ["Nothing in this server waits for you."]
