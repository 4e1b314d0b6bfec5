"""The `one-roll` script. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from bot.cli import demo, hosting, inspection, odds
from bot.refusals import Refusal


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="one-roll", description="Settle a whole fight with one roll, on Discord.")
    parser.add_argument("--version", action="version", version=version("one-roll-bot"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (hosting, demo, odds, inspection):
        module.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe would otherwise fail on the first emoji.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = make_parser().parse_args(argv)
    try:
        return int(arguments.handler(arguments) or 0)
    except Refusal as refusal:
        print(f"one-roll: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
