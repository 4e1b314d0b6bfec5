"""One fight played out in the terminal, through the same buttons, with real dice."""

import re
from typing import Any

import simcord
from simcord.components import walk_components

from bot.demo.stage import ENCOUNTER, Stage, staged

_TEXT, _BUTTON = 10, 2
_NEXT_DICE = ("Roll damage", "Roll second save")


def _parts(message: simcord.ResponseMessage, kind: int) -> list[dict[str, Any]]:
    return [part for part in walk_components(message.components) if part["type"] == kind]


def _labels(message: simcord.ResponseMessage) -> list[str]:
    return [button["label"] for button in _parts(message, _BUTTON)]


class _Narrator:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._names = {
            str(member.id): member.name for member in (stage.gm, *stage.players.values())
        }

    def card(self) -> simcord.ResponseMessage:
        env, channel = self._stage.env, self._stage.channel
        newest = [message for message in channel.history() if not message.flags.ephemeral][-1]
        return simcord.ResponseMessage(env, env.backend.get_message(channel.id, newest.id))

    def show(self, message: simcord.ResponseMessage, margin: str = "│") -> None:
        text = "\n".join([message.content, *(part["content"] for part in _parts(message, _TEXT))])
        text = re.sub(r"<@([0-9]+)>", lambda found: f"@{self._names[found[1]]}", text.strip())
        text = re.sub(r"\\(.)|\*\*|^### |^-# ", r"\1", text, flags=re.MULTILINE)
        buttons = " ".join(f"[{label}]" for label in _labels(message))
        print("\n".join(f"  {margin} {line}" for line in f"{text}\n{buttons}".strip().split("\n")))

    def show_card(self) -> None:
        print("\nThe fight's card:")
        self.show(self.card())
        print()

    async def press(
        self, member: simcord.MemberActor, label: str, on: simcord.ResponseMessage | None = None
    ) -> simcord.ResponseMessage:
        print(f"{member.name} presses [{label}]")
        answer = (await member.click(on or self.card(), label=label)).response
        assert answer
        return answer


async def _build(stage: Stage, narrator: _Narrator) -> None:
    print(f"GM types /fight start monster:{ENCOUNTER}")
    for caster in ("Mira", "Odo"):
        await narrator.press(stage.players[caster], "Cast a spell")
    scout = stage.players["Pip"]
    await narrator.press(scout, "High ground", await narrator.press(scout, "Party advantages"))
    narrator.show_card()
    await narrator.press(stage.gm, "Roll the fight")
    narrator.show_card()


async def _last_chance(stage: Stage, narrator: _Narrator) -> None:
    player, proposal = stage.players["Brom"], "I kick the brazier over them"
    print(f"{player.name} presses [Do something] and types: {proposal}")
    form = await player.click(narrator.card(), label="Do something")
    await player.submit_modal(form, {"text": proposal})
    await narrator.press(stage.gm, "+1")
    await narrator.press(stage.gm, "Call for saves")
    narrator.show_card()


async def play() -> None:
    async with staged() as stage:
        narrator = _Narrator(stage)
        await _build(stage, narrator)
        if "Call for saves" in _labels(narrator.card()):
            await _last_chance(stage, narrator)
        for player in stage.players.values():
            walk = await narrator.press(player, "Roll my save")
            while due := [label for label in _labels(walk) if label in _NEXT_DICE]:
                walk = await narrator.press(player, due[0], walk)
            narrator.show(walk, margin="┆")
        narrator.show_card()
