"""Messages and forms as plain values, and the one place that turns them into discord.py's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ButtonStyle, ui

from bot.ui.text import SCREEN_TEXT, cut, pages_of, units

ID_VERSION = "or1"
_MOST_COMPONENTS = 40
_ROW, _BUTTON, _TEXT, _SEPARATOR, _CONTAINER = 1, 2, 10, 14, 17

Json = dict[str, Any]
T = TypeVar("T")


class Ids(NamedTuple):
    """Makes the ids of controls: `or1:<verb>:<game>:<arguments>`. Posted ids are a promise."""

    game: int
    fight: int | None = None

    def __call__(self, verb: str, *arguments: int | str) -> str:
        text = f"{ID_VERSION}:{verb}:{self.game}"
        for part in arguments if self.fight is None else (self.fight, *arguments):
            text += f":{int(part) if isinstance(part, bool) else part}"
        return text


class Button(NamedTuple):
    label: str
    id: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None


def main_button(label: str, control: str) -> Button:
    return Button(label, control, ButtonStyle.primary)


def grave_button(label: str, control: str) -> Button:
    return Button(label, control, ButtonStyle.danger)


def switch(label: str, control: str, lit: bool) -> Button:
    """Lit by a mark as well as by color."""
    return Button(label, control, ButtonStyle.success, "✔️") if lit else Button(label, control)


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None


@dataclass(frozen=True)
class Menu:
    id: str
    placeholder: str
    options: Sequence[Option]
    most: int = 1


class Divider:
    pass


Block = str | list[Button] | Menu | Divider


@dataclass(frozen=True)
class Screen:
    """Empty blocks are left out, and a long list of buttons takes as many rows as it needs."""

    blocks: Sequence[Block]
    color: int | None = None

    @property
    def fits(self) -> bool:
        return sum(units(block) for block in self.blocks if isinstance(block, str)) <= SCREEN_TEXT


def page_of(items: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """The nearest page that exists, its number, and how many there are."""
    pages = max(1, -(-len(items) // size))
    page = max(0, min(page, pages - 1))
    return items[page * size : (page + 1) * size], page, pages


def page_buttons(page: int, pages: int, control: str) -> list[Button]:
    """`control` is an id that takes the page as its last argument."""
    return [
        Button(label, f"{control}:{to}")
        for label, to in (("Previous", page - 1), ("Next", page + 1))
        if 0 <= to < pages
    ]


def paged(
    title: str, lines: Sequence[str], page: int, control: str, buttons: Sequence[Button] = ()
) -> Screen:
    pages = pages_of(lines, SCREEN_TEXT - units(title) - 40)
    page = max(0, min(page, len(pages) - 1))
    footer = f"-# Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    return Screen(
        [title, pages[page], footer, [*page_buttons(page, len(pages), control), *buttons]]
    )


def _select(menu: Menu) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=cut(label, 100), value=value, description=description and cut(description, 100)
        )
        for label, value, description in menu.options
    ]
    most = min(menu.most, len(options))
    return ui.Select(
        custom_id=menu.id, placeholder=menu.placeholder, options=options, max_values=most
    )


def _button(button: Button) -> Json:
    label, control, style, emoji = button
    drawn = {
        "type": _BUTTON,
        "style": style.value,
        "disabled": False,
        "label": cut(label, 80),
        "custom_id": control,
    }
    return drawn | {"emoji": {"id": None, "name": emoji}} if emoji else drawn


def _components(block: Block) -> list[Json]:
    if isinstance(block, str):
        return [{"type": _TEXT, "content": block}] if block else []
    if isinstance(block, Divider):
        return [{"type": _SEPARATOR, "divider": True, "spacing": 1}]
    row: list[Any]
    if isinstance(block, Menu):
        row = [_select(block).to_component_dict()] if block.options else []
    else:
        row = list(map(_button, block))
    return [{"type": _ROW, "components": row[start : start + 5]} for start in range(0, len(row), 5)]


class _Drawn(ui.LayoutView):
    """Holds Discord's JSON itself: discord.py's items took longer to build than the screen did."""

    def __init__(self, container: Json) -> None:
        super().__init__(timeout=None)
        self._container = container
        # A stopped view is never stored: presses arrive through on_interaction, even after a
        # restart.
        self.stop()

    def has_components_v2(self) -> bool:
        return True

    def to_components(self) -> list[Json]:
        return [self._container]


def view_of(screen: Screen, stamp: int | None = None, tag: int | None = None) -> ui.LayoutView:
    """`stamp` and `tag` become the component ids of the whole, and of its first part."""
    parts = [part for block in screen.blocks for part in _components(block)]
    if tag is not None:
        parts[0]["id"] = tag
    if 1 + len(parts) + sum(len(part.get("components", ())) for part in parts) > _MOST_COMPONENTS:
        raise ValueError(f"A message holds at most {_MOST_COMPONENTS} components.")
    container: Json = {
        "type": _CONTAINER,
        "accent_color": screen.color,
        "spoiler": False,
        "components": parts,
    }
    return _Drawn(container if stamp is None else container | {"id": stamp})


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    hint: str | None = None
    required: bool = True
    long: bool = False
    value: str | None = None


@dataclass(frozen=True)
class Form:
    id: str
    title: str
    fields: Sequence[Field]


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=form.title, custom_id=form.id, timeout=None)
    for field in form.fields:
        component: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.name,
            required=field.required,
            default=field.value,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        )
        hint = field.hint and cut(field.hint, 100)
        modal.add_item(ui.Label(text=field.label, description=hint, component=component))
    modal.stop()
    return modal
