"""`one-roll demo`"""

import argparse
import logging
from contextlib import suppress
from importlib.util import find_spec

from bot.refusals import BadInput, within


def register(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("demo", help="try the real bot with no token and no Discord")
    parser.add_argument("--text", action="store_true", help="play one fight in the terminal")
    parser.add_argument("--port", type=int, help="the loopback port; any free one by default")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.set_defaults(handler=_demo)


def _demo(arguments: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise BadInput('The demo needs its extra. In the project\'s folder: pip install ".[demo]"')
    port = arguments.port and within("A port", arguments.port, 1, 65_535)
    import asyncio

    from bot.demo import browser, terminal

    logging.getLogger("discord").setLevel(logging.ERROR)
    if arguments.text:
        asyncio.run(terminal.play())
        return
    with suppress(KeyboardInterrupt):
        asyncio.run(browser.serve(port, open_browser=not arguments.no_browser))
