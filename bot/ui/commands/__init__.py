"""Slash commands. Each is thin: it reads its options, calls the service, and shows a card.

Limits are checked in our code and not declared to Discord, so that a refusal can name the mend.
"""

from bot.ui.commands import character, fight, game, gm, monster, party, rolls

COMMANDS = tuple(
    command
    for module in (character, party, fight, rolls, monster, gm, game)
    for command in module.COMMANDS
)
