"""The message that calls those whom a fight waits for."""

from bot.game.deadlines import auto_roll_at
from bot.game.fight import Fight, Phase
from bot.game.walk import awaited
from bot.service.table import Venue
from bot.ui.text import mentions, when

_TASKS = {
    Phase.BUILDING: "to press **Roll the fight**",
    Phase.LAST_CHANCE: "to answer the players and **Call for saves**",
    Phase.SAVES: "to press **Roll my save**, or use /save",
}


def card_link(venue: Venue, card: int | None) -> str:
    return f"https://discord.com/channels/{venue.guild}/{venue.channel}" + (
        f"/{card}" if card else ""
    )


def called_by_reminder(fight: Fight) -> list[int]:
    return [] if fight.settings.pace == "live" else awaited(fight)


def reminder(fight: Fight, venue: Venue, card: int | None) -> str:
    who = mentions(awaited(fight)) or "a GM"
    text = (
        f"⏰ Fight {fight.number} waits for {who} {_TASKS[fight.phase]}. {card_link(venue, card)}"
    )
    if deadline := auto_roll_at(fight):
        text += f"\nI roll what is left on {when(deadline)}."
    return text
