"""The demo in a browser, served on loopback."""

import threading
import webbrowser
from contextlib import AsyncExitStack

import simcord

from bot.demo.stage import staged
from bot.refusals import BadInput

_GUIDE = """\
One Roll is running against a simulated Discord, on this machine only:

  {url}

Choose who you are at the top of the page: the GM or any player.
  1. As players, press Party advantages and Cast a spell.
  2. As the GM, press Roll the fight.
  3. As each player, press Roll my save.
Private replies appear below the card. For a command, type / and choose it from the list.
Ctrl-C stops the demo."""


async def serve(port: int | None, open_browser: bool) -> None:
    async with staged() as stage, AsyncExitStack() as stack:
        viewers = [stage.gm, *stage.players.values()]
        page = stage.env.preview(stage.channel, viewers=viewers, layout="channel", port=port)
        try:
            preview = await stack.enter_async_context(page)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise BadInput(f"Port {port} is taken. Leave out --port for a free one.") from None
        print(_GUIDE.format(url=preview.url), flush=True)
        if open_browser:
            # Some browsers hold the call until they exit.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        await preview.wait_closed()
