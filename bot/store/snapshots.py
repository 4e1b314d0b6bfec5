"""A fight as its stored text. The latest fights are kept by that text, so none can go stale."""

from collections import OrderedDict

from msgspec import json
from msgspec.structs import astuple, replace

from bot.game.fight.state import Fight
from bot.game.values import decode

KEPT = 128
_BLANK = Fight(format=1, number=0, started=0)
_latest: OrderedDict[str, Fight] = OrderedDict()


def _keep(snapshot: str, fight: Fight) -> Fight:
    _latest[snapshot] = fight
    if len(_latest) > KEPT:
        _latest.popitem(last=False)
    return fight


def load(snapshot: str) -> Fight:
    return _latest.get(snapshot) or _keep(snapshot, decode(Fight, snapshot))


def _changed_parts(fight: Fight, loaded: Fight) -> Fight:
    """Values never change, so a part that is still the same object is known to load."""
    parts = zip(Fight.__struct_fields__, astuple(fight), astuple(loaded), strict=True)
    changed = {name: new for name, new, old in parts if new is not old}
    if "combatants" in changed and len(fight.combatants) == len(loaded.combatants):
        pairs = zip(fight.combatants, loaded.combatants, strict=True)
        changed["combatants"] = tuple([new for new, old in pairs if new is not old])
    return replace(_BLANK, **changed)


def dump(fight: Fight, loaded: Fight = _BLANK) -> str:
    """Refuses what would not load. `loaded` is the fight as `load` gave it, before the action."""
    snapshot, changes = json.encode(fight).decode(), _changed_parts(fight, loaded)
    if decode(Fight, json.encode(changes)) == changes:
        _keep(snapshot, fight)
    return snapshot
