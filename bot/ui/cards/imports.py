"""Monsters in a list, and what an import has read before it is confirmed."""

import re
from collections.abc import Sequence

from bot.formats.archive import Archive
from bot.game.characters import FLAGS, Character
from bot.game.monsters import Monster
from bot.rules.advantages import MONSTER_ADVANTAGES
from bot.ui.cards.sheets import party_line
from bot.ui.screens import Field, Form, Ids, Screen, main_button, paged
from bot.ui.text import counted, pages_of, plain

_MARKDOWN = re.compile(r"\\(.)|\*\*")


def hit_dice(monster: Monster) -> str:
    written = monster.hd_text or ("?" if monster.hd is None else str(monster.hd))
    return f"{written} HD" + (", the GM chooses" if monster.hd is None else "")


def monster_line(monster: Monster) -> str:
    facts = [
        hit_dice(monster),
        ", ".join(MONSTER_ADVANTAGES[key].label for key in monster.advantages),
        ", ".join(f"hazard: {hazard.name}" for hazard in monster.hazards),
        monster.harmed_by and f"harmed only by {monster.harmed_by}",
    ]
    return f"**{plain(monster.name)}** · " + plain(" · ".join(filter(None, facts)))


def monster_list(ids: Ids, monsters: Sequence[Monster], page: int) -> Screen:
    empty = ["None yet: use /monster save or /monster import. The built-in ones need no saving."]
    title = f"### This game's monsters ({len(monsters):,})"
    return paged(title, [*map(monster_line, monsters)] or empty, page, ids("monster-list"))


def character_line(character: Character) -> str:
    level = "" if character.level is None else f" level {character.level}"
    calling = plain(f"{character.class_name}{level}".strip())
    rest = [
        ", ".join(
            FLAGS[key].lower() for key in FLAGS if key != "armored" and getattr(character, key)
        ),
        "" if character.dex is None else f"Dex {character.dex}",
        "" if character.ac is None else f"AC {character.ac}",
    ]
    return " · ".join(
        filter(None, [party_line(character), calling, f"saves {character.saves}", *rest])
    )


def warnings(notes: Sequence[str]) -> list[str]:
    return [f"⚠️ {plain(note)}" for note in notes]


def preview(
    control: str, what: str, lines: Sequence[str], notes: Sequence[str]
) -> tuple[Screen, str | None]:
    """The question, and the whole reading as text if it does not fit on the screen."""
    read, noted = pages_of(lines, 2_400, 20), pages_of(warnings(notes), 1_100, 8)
    whole = None
    if len(read) > 1 or len(noted) > 1:
        whole = "\n".join([*notes, *(_MARKDOWN.sub(r"\1", line) for line in lines)])
    footer = "-# Nothing changes until you press Import." + (
        " The file above lists it all." if whole else ""
    )
    return Screen(
        [f"### Read {what}", read[0], noted[0], footer, [main_button("Import", control)]]
    ), whole


def archive_lines(archive: Archive) -> list[str]:
    living = sum(character.living for character in archive.characters)
    still_open = sum(each.fight.open for each in archive.fights)
    return [
        f"{counted(len(archive.characters), 'character')}, {living} living, with the same players",
        f"{counted(len(archive.fights), 'fight')}, {still_open} open",
        counted(len(archive.monsters), "saved monster"),
        "Its settings replace this game's. Nobody becomes a GM.",
    ]


def paste_form(control: str, title: str, hint: str) -> Form:
    return Form(control, title, [Field("text", "Paste it here", hint, long=True)])
