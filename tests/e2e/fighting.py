"""Short ways to a fight's later phases. The party rolls d6+4 against two zombies' d6+3."""

import re


async def won(t, **options):
    await t.rolled_fight(6, 1, **options)


async def lost(t, **options):
    """Stops at the last chance, 5 against 9."""
    await t.rolled_fight(1, 6, **options)


async def routed(t, **options):
    await lost(t, **options)
    await t.press(t.gm, "Call for saves")


async def save(t, player, face):
    t.dice.set(face)
    return await t.press(player, "Roll my save")


async def roll(t, player, label, on, *faces):
    t.dice.set(*faces)
    return await t.press(player, label, on)


async def rest_pass(t):
    """Everyone still awaited rolls nothing but 20s."""
    t.dice.otherwise = lambda sides: sides
    await t.press(t.gm, "Roll for the rest")
    t.dice.otherwise = None


async def undo(t):
    return await t.press(t.gm, "Undo", await t.run(t.gm, "gm undo"))


async def propose(t, player, text):
    return await t.fill(player, await t.press(player, "Do something"), text=text)


async def switches(t, name):
    """A character's panel, as the GM opens it."""
    return await t.press(t.gm, name, await t.press(t.gm, "Characters"))


async def log(t, fight=1):
    """Every page of a fight's log, as a player reads it."""
    page = await t.run(t.dave, "fight log", fight=fight)
    text = page.text
    while "Next" in page.buttons:
        page = await t.press(t.dave, "Next", page)
        text += page.text
    return text


def points(t):
    """Both modifiers on the newest card, the party's first."""
    return tuple(int(number) for number in re.findall(r"d6([-+][0-9]+)", t.card().text)[:2])
