"""A game's settings, its dice, and help."""

from collections import Counter

from bot.game.games import Game
from bot.service.games import setting_word
from bot.ui.screens import Screen
from bot.ui.text import counted, mentions

_RULES = """\
### One Roll
One roll settles a whole fight. Each side rolls **d6 plus its points**; the higher wins, and a tie is a draw.
**The party** gets +1 for each equipped fighter, each character with a magic item, each caster who casts, and each advantage. Level adds nothing.
**Monsters** get their highest Hit Dice, and +1 for each advantage.
**The larger side** gets +1, or +2 at double the heads, +3 at triple, and so on.
Unless you won, there is a **last chance** to propose something. Then each character rolls a d20 **Save vs Combat**: the best save if armored, else the worst.
**Win or draw**: fail, and the die is your damage. Even a win can kill.
**Loss**: pass, and you flee with d20 damage. Fail, and you die.
Each **hazard**, such as level drain, takes a second save."""  # noqa: E501

_PLAYER = """\
**For players**
`/character add` registers you; also `edit`, `show`, `import`, `away`, `transfer`, `retire`
`/party` and `/hp` show and change hit points
`/pending` lists what waits for you; `/save` rolls it
`/fight show`, `nudge` and `log`
`/odds`, `/roll`, `/check`, `/attack`
`/game settings`, `/game dice`, `/forget-me`"""

_GM = """\
**For GMs**
`/fight start monster:9 wraiths` opens a fight; `/fight cancel` calls it off
`/battle` is for two sides of NPCs
`/gm roll`, `undo`, `correct`, `result`, `reroll`, `revive`, `condition`, `reveal`
`/monster save`, `import`, `list`, `remove`
`/game start` makes a thread a game of its own
`/game gm add`, `gm remove`, `link`, `unlink`, `export`, `import`, `delete`"""

_MANAGER = "With Manage Server, you can also use `/game gm add` and `/game gm remove`."
_NO_GM = "This game has no GM yet. Whoever runs `/game start` or `/fight start` becomes it."
_BAR = 12


def help_screen(game: Game, gm: bool, manager: bool) -> Screen:
    powers = _GM if gm else _MANAGER if manager else ""
    return Screen([_RULES, _PLAYER, powers, "" if game.had_gm else _NO_GM])


def settings_screen(game: Game) -> Screen:
    roles = " ".join(f"<@&{role}>" for role in game.gm_roles)
    gms = f"{mentions(game.gms)} {roles}".strip()
    none = "none. Someone with Manage Server can use /game gm add." if game.had_gm else "none yet"
    lines = [f"`{key}`: **{setting_word(value)}**" for key, value in game.settings]
    hint = (
        "-# A GM changes one by giving it as an option. 0 hours is never, and a cap of 0 is none."
    )
    return Screen(["### Settings", f"GMs: {gms or none}", "\n".join(lines), hint])


def _bars(counts: Counter[tuple[int, int]], sides: int) -> str:
    times = [counts[sides, face] for face in range(1, sides + 1)]
    mean = sum(face * n for face, n in enumerate(times, 1)) / sum(times)
    rows = "\n".join(
        f"{face:>2} {'█' * -(-n * _BAR // max(times)):<{_BAR}} {n:,}"
        for face, n in enumerate(times, 1)
    )
    return (
        f"**d{sides}**: {counted(sum(times), 'roll')}, mean {mean:.2f} "
        f"(fair is {(sides + 1) / 2})\n```\n{rows}\n```"
    )


def dice_screen(counts: Counter[tuple[int, int]], held_back: bool) -> Screen:
    kinds = sorted({sides for sides, _ in counts})
    charted = [sides for sides in (6, 20, 4, 8, 10, 12) if sides in kinds]
    others = sum(n for (sides, _), n in counts.items() if sides not in charted)
    notes = [
        "Every die that I rolled for this game counts, undone and rerolled ones too.",
        "They come from the operating system's generator. Real dice are not counted.",
        f"Dice of other sizes: {counted(others, 'roll')}." if others else "",
        "Dice that would betray a hidden fight are counted once it is revealed."
        if held_back
        else "",
    ]
    charts = [_bars(counts, sides) for sides in charted] or ["No d6 or d20 has been rolled yet."]
    return Screen(["### The dice", *charts, "-# " + " ".join(filter(None, notes))])
