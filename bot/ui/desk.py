"""What every handler needs from the running bot."""

from collections import OrderedDict
from dataclasses import dataclass, field

import discord

from bot.service.table import Service
from bot.ui.courier import Courier
from bot.ui.timekeeper import Timekeeper

_REMEMBERED = 2_048


@dataclass
class Desk:
    service: Service
    courier: Courier
    timekeeper: Timekeeper
    _seen: OrderedDict[int, None] = field(default_factory=OrderedDict)

    def first_sight(self, interaction: int) -> bool:
        """Discord may deliver an interaction twice."""
        if interaction in self._seen:
            return False
        self._seen[interaction] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return True


class Host(discord.AutoShardedClient):
    desk: Desk
