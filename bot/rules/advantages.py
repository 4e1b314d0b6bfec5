"""The advantages that each side may claim. Keys are stored and appear in button ids."""

from typing import NamedTuple


class Advantage(NamedTuple):
    label: str
    meaning: str


_EITHER_SIDE = {
    "cover": Advantage("Cover", "walls or trees to hide behind"),
    "high-ground": Advantage("High ground", "fighting from above"),
    "unflankable": Advantage("Can't be flanked", "a corridor or a tight formation"),
    "surprise": Advantage("Surprise", "the other side was not ready"),
    "firepower": Advantage("Superior firepower", "better bows, guns or artillery"),
}
_TRAPS = Advantage("Traps", "the ground was prepared")

PARTY_ADVANTAGES = {
    **_EITHER_SIDE,
    "poison": Advantage("Poison", "on blades or in bait"),
    "monsters-cornered": Advantage("Monsters cornered", "they have no way out"),
    "traps": _TRAPS,
    "not-out-to-kill": Advantage("Not out to kill", "the monsters don't want you dead"),
    "no-threat": Advantage("No real threat", "the monsters can barely hurt you"),
}

MONSTER_ADVANTAGES = {
    **_EITHER_SIDE,
    "traps": _TRAPS,
    "lair": Advantage("Own lair", "they are at home"),
    "regenerating": Advantage("Regenerating", "wounds close, or more keep coming"),
    "fearless": Advantage("Fearless", "they never break"),
    "deadly": Advantage("Deadly attacks", "a touch kills, petrifies or paralyzes"),
    "party-cornered": Advantage("Party cornered", "their foes have no way out"),
    "element": Advantage("In their element", "darkness, water or tight tunnels"),
    "resistant": Advantage("Resistant", "the usual weapons barely work"),
}
