"""The Characters panel: who is in this fight, and each one's switches for it."""

from collections.abc import Sequence

from bot.game.characters import Character
from bot.game.fight import Fight, Fighter, Guard, Phase, Side
from bot.game.power import items_shown
from bot.game.roster import SWITCHES
from bot.game.turn import Actor
from bot.game.values import FIGHTERS
from bot.game.walk import save_target
from bot.ui.cards import fates, pickers, sides
from bot.ui.screens import (
    Block,
    Button,
    Ids,
    Menu,
    Option,
    Screen,
    page_buttons,
    page_of,
    paged,
    switch,
)
from bot.ui.text import plain

_MOST_BUTTONS = 10
_MENU = 25


def _hops(ids: Ids, fight: Fight, actor: Actor) -> list[Button]:
    return pickers.hops(ids, fight, actor, None) if fight.phase is Phase.BUILDING else []


def _hazard_switches(ids: Ids, fight: Fight, fighter: Fighter, actor: Actor) -> list[Block]:
    hazards = [] if fight.veiled_for(actor) else fight.active_hazards
    counter, exempt = [], []
    for hazard in hazards:
        which = f": {hazard.name}" if len(hazards) > 1 else ""
        lit, spared = fighter.guarded(hazard.id), fighter.guards.get(hazard.id) is Guard.EXEMPT
        counter.append(
            switch(f"Countermeasure{which}", ids("guard", fighter.id, hazard.id, not lit), lit)
        )
        exempt.append(
            switch(f"Exempt{which}", ids("exempt", fighter.id, hazard.id, not spared), spared)
        )
    return [counter, exempt if actor.gm else []]


def _points_line(fight: Fight, fighter: Fighter) -> str:
    labels = [
        item.label.removesuffix("s").lower()
        for item in items_shown(fight, Side.PARTY)
        if fighter.name in item.names
    ]
    return f"Brings +{len(labels)}: {', '.join(labels)}" if labels else "Counts as a head only"


def character_panel(
    ids: Ids, fight: Fight, sheet: Character, actor: Actor, several: bool
) -> Screen:
    title, veil = f"### {plain(sheet.name)} in this fight", fight.veiled_for(actor)
    back = [Button("All characters", ids("characters", 0))] if several else []
    hops = [*back, *_hops(ids, fight, actor)]
    sit_out = switch(
        "Sit out", ids("sit-out", sheet.id, fight.has(sheet.id)), not fight.has(sheet.id)
    )
    if not fight.has(sheet.id):
        return Screen([title, "Sitting out. Switch that off to join.", [sit_out], hops])
    fighter = fight.fighter(sheet.id)
    which = "best" if fighter.switch("armored") else "worst"
    facts = [
        f"{sheet.health} · save {save_target(fighter)}, their {which}",
        _points_line(fight, fighter),
        sides.score_line(fight, veil),
        "-# **Armored**: save with the best number, not the worst",
        "-# **Equipped**: +1 for a fighter with proper weapons",
        "-# **Magic item**: +1 for any that helps in combat",
        "-# **Spell**: +1 for a caster who casts, or turns undead",
        "-# These last for this fight, and leave the sheet alone.",
        *(line for each in fight.active_hazards for line in sides.hazard_lines(fight, each, veil)),
    ]
    switches = [
        switch(label, ids("switch", sheet.id, key, not fighter.switch(key)), fighter.switch(key))
        for key, label in SWITCHES.items()
    ]
    hazards = _hazard_switches(ids, fight, fighter, actor)
    return Screen([title, "\n".join(facts), [*switches, sit_out], *hazards, hops])


def character_list(
    ids: Ids, fight: Fight, choices: Sequence[Character], actor: Actor, page: int
) -> Screen:
    shown, page, pages = page_of(choices, page, _MENU)
    text = f"### Characters\n{len(fight.fighters)} in this fight, of {FIGHTERS} at most."
    blocks: list[Block]
    if len(choices) <= _MOST_BUTTONS:
        text += " A lit name is in it. Open one for their switches."
        blocks = [[switch(c.name, ids("character", c.id), fight.has(c.id)) for c in shown]]
    else:
        options = [
            Option(c.name, str(c.id), "in this fight" if fight.has(c.id) else "sitting out")
            for c in shown
        ]
        outside = [option for option in options if not fight.has(int(option.value))]
        blocks = [
            Menu(ids("character-menu"), "Open a character's switches", options),
            Menu(ids("join", page), "Add to the fight", outside, _MENU),
            page_buttons(page, pages, ids("characters")),
        ]
    return Screen([text, *blocks, _hops(ids, fight, actor)])


def caster_list(ids: Ids, fight: Fight, casters: Sequence[Fighter], veil: bool) -> Screen:
    text = f"### Who casts?\n{sides.score_line(fight, veil)}\n-# Each caster who casts adds +1."
    buttons = [switch(f.name, ids("cast", f.id, not f.spell), f.spell) for f in casters]
    return Screen([text, buttons])


def late_claim_list(ids: Ids, fight: Fight, page: int) -> Screen:
    claims = fates.late_claims(fight)
    shown, page, pages = page_of(claims, page, _MOST_BUTTONS)
    buttons = [
        Button(
            f"Disallow: {fighter.name}, {fight.hazard(hazard).name}",
            ids("disallow", fighter.id, hazard),
        )
        for fighter, hazard in shown
    ]
    text = (
        "A die already rolled is read again, against the worst save." if claims else "None stand."
    )
    turn = page_buttons(page, pages, ids("late-claims"))
    return paged("### Late countermeasures", [text], 0, ids("late-claims"), [*buttons, *turn])
