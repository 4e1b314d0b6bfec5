"""The baseline: a discord.py handler with no rules and no database.

Before each press it is told, off the clock, what One Roll sent for the same press. On the clock
it builds those messages from discord.py's components, and sends them.
"""

from typing import Any

import discord
from discord import ui

from benchmarks.speed.loopback import IN_PLACE, Call
from benchmarks.speed.payloads import Json


def _item(part: Json) -> ui.Item[Any]:
    children = [_item(child) for child in part.get("components", ())]
    match part["type"]:
        case 1:
            return ui.ActionRow(*children)
        case 2:
            return ui.Button(
                label=part["label"],
                custom_id=part["custom_id"],
                style=discord.ButtonStyle(part["style"]),
                emoji=part["emoji"]["name"] if "emoji" in part else None,
            )
        case 3:
            options = [
                discord.SelectOption(
                    label=each["label"], value=each["value"], description=each.get("description")
                )
                for each in part["options"]
            ]
            return ui.Select(
                custom_id=part["custom_id"],
                placeholder=part["placeholder"],
                max_values=part["max_values"],
                options=options,
            )
        case 10:
            return ui.TextDisplay(part["content"], id=part.get("id"))
        case 14:
            return ui.Separator()
        case 17:
            return ui.Container(*children, accent_colour=part["accent_color"], id=part.get("id"))
    raise NotImplementedError(part)


def _view(message: Json) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in message["components"]:
        view.add_item(_item(part))
    view.stop()
    return view


class Bare(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            shard_count=1,
            max_messages=None,
        )
        self.script: list[Call] = []

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        answer, *public = self.script
        view = _view(answer.body["data"])
        if answer.body["type"] == IN_PLACE:
            await interaction.response.edit_message(view=view)
        else:
            await interaction.response.send_message(view=view, ephemeral=True)
        channel = self.get_partial_messageable(interaction.channel_id or 0)
        for call in public:
            if call.method == "POST":
                await channel.send(view=_view(call.body))
            else:
                card = channel.get_partial_message(int(call.path.rpartition("/")[2]))
                await card.edit(view=_view(call.body), allowed_mentions=self.allowed_mentions)
