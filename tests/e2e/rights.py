"""Who may use each command and control, in a scene where it has something to do.

Mira (1) is the owner's, and every row that names a character names her. Pip (4) is a fellow
player's. The scenes are set in scenes.py.
"""

from typing import NamedTuple

from tests.e2e.happenings import BATTLE

GM = frozenset({"gm"})
OWNER = frozenset({"owner"})
MIRAS = GM | OWNER
PLAYERS = OWNER | {"fellow"}
FIGHTERS = GM | PLAYERS
ANYONE = FIGHTERS | {"spectator", "manager", "neighbor"}


class Row(NamedTuple):
    action: str
    """A command, or a control's verb and what follows the game in its id."""
    allowed: frozenset[str]
    given: dict | list | None = None
    """A command's options, a form's fields, or a menu's values."""
    says: str | None = None
    """For an answer that is neither public nor a screen, and changes nothing."""


MIRA = {"character": "Mira"}
ULF = {"name": "Ulf", "hp": 5, "class": "dwarf"}

RIGHTS = {
    "empty": [
        Row("/game import", GM, {"file": "{export}"}),
        Row("import-game:{draft}", GM),
    ],
    "over": [
        Row("/character add", ANYONE, ULF),
        Row("/character add", GM, ULF | {"player": "{dave}"}),
        Row("/character edit", MIRAS, MIRA | {"level": 2}),
        Row("/character edit", GM, MIRA | {"player": "{dave}"}),
        Row("/character show", ANYONE, MIRA),
        Row("/character retire", MIRAS, MIRA),
        Row("/character transfer", MIRAS, MIRA | {"player": "{dave}"}),
        Row("/character away", MIRAS, MIRA | {"away": True}),
        Row("/character import", ANYONE),
        Row("/party", ANYONE),
        Row("/hp", MIRAS, MIRA | {"change": "-1"}),
        Row("/hp", GM, {"change": "full", "everyone": True}),
        Row("/fight start", GM, {"monster": "ogre"}),
        Row("/fight log", ANYONE),
        Row("/battle", GM, BATTLE),
        Row("/pending", ANYONE, says="for you"),
        Row("/odds", ANYONE, {"party": 1, "monsters": 2}, says="%"),
        Row("/check", ANYONE, {"score": 10}),
        Row("/roll", ANYONE, {"dice": "2d6"}),
        Row("/attack", ANYONE, {"dex": 12, "ac": 5}),
        Row("/monster save", GM, {"monster": "Grue", "hd": "3"}),
        Row("/monster import", GM),
        Row("/monster list", GM),
        Row("/monster remove", GM, {"monster": "Snark"}),
        Row("/gm undo", GM),
        Row("/gm correct", GM, MIRA | {"armored": True}),
        Row("/gm result", GM, {"result": "draw"}),
        Row("/gm reroll", GM, MIRA),
        Row("/gm revive", GM, {"character": "Pip"}),
        Row("/gm condition", GM, MIRA | {"name": "cursed"}),
        Row("/game start", GM, {"at": "{thread}"}),
        Row("/game link", GM, {"at": "{fresh}", "channel": "{table}"}),
        Row("/game unlink", GM, {"at": "{annex}"}),
        Row("/game gm add", GM | {"manager"}, {"who": "{dave}"}),
        Row("/game gm remove", GM | {"manager"}, {"who": "{co_gm}"}),
        Row("/game settings", ANYONE),
        Row("/game settings", GM, {"pace": "live"}),
        Row("/game dice", ANYONE),
        Row("/game export", GM),
        Row("/game delete", GM),
        Row("/forget-me", ANYONE, says="is gone"),
        Row("/help", ANYONE),
        Row("fate:1:slain", GM),
        Row("undo:{undo}", GM),
        Row("fights:0", ANYONE),
        Row("log:1:0", ANYONE),
        Row("recap:1", ANYONE, says="Result"),
        Row("between:0", ANYONE),
        Row("monster-list:0", GM),
        Row("new-character", ANYONE),
        Row("register", ANYONE, ULF | {"hp": "5"}),
        Row("flag:1:armored:1", MIRAS),
        Row("party:0", ANYONE),
        Row("graveyard:0", ANYONE),
        Row("blow:1:1:77", MIRAS),
        Row("paste-characters", ANYONE, {"text": "name,class,hp\nUlf,dwarf,5"}),
        Row("paste-monsters", GM, {"text": "Grue: AC 5, HD 3"}),
        Row("import-characters:{owners_draft}", OWNER),
        Row("import-monsters:{draft}", GM),
        Row("delete-game:{fingerprint}", GM),
    ],
    "building": [
        Row("/fight show", ANYONE),
        Row("/fight show", GM, {"at": "{thread}", "fight": 1}),
        Row("/fight nudge", FIGHTERS),
        Row("/fight cancel", GM),
        Row("panel:1:party", FIGHTERS),
        Row("panel:1:monsters", GM),
        Row("pick:1:party:traps:1", FIGHTERS),
        Row("pick:1:party:cover:0", MIRAS),
        Row("pick:1:monsters:traps:1", GM),
        Row("custom-form:1:party", FIGHTERS),
        Row("custom-form:1:monsters", GM),
        Row("custom:1:party", FIGHTERS, {"name": "War dog"}),
        Row("custom:1:party", GM, {"name": "War dog", "points": "3"}),
        Row("custom:1:monsters", GM, {"name": "Fog"}),
        Row("remove:1:party", MIRAS, ["custom-3"]),
        Row("remove:1:monsters", GM, ["group-1"]),
        Row("monsters-form:1:monsters", GM),
        Row("monsters:1:monsters", GM, {"monster": "ogre"}),
        Row("allies-form:1", GM),
        Row("allies:1", GM, {"allies": "3"}),
        Row("hazard-form:1", GM),
        Row("add-hazard:1", GM, {"name": "curse"}),
        Row("hazard:1:2:0", GM),
        Row("hazard-kind:1", GM, ["2-drain"]),
        Row("unharmable:1:1", GM),
        Row("roll:1:0:99", GM),
        Row("details:1:0", ANYONE),
        Row("characters:1:0", FIGHTERS),
        Row("character:1:1", MIRAS),
        Row("character-menu:1", MIRAS, ["1"]),
        Row("switch:1:1:armored:1", MIRAS),
        Row("sit-out:1:1:1", MIRAS),
        Row("join:1:0", MIRAS, ["5"]),
        Row("guard:1:1:2:1", MIRAS),
        Row("exempt:1:1:2:1", GM),
        Row("spell:1", FIGHTERS),
        Row("cast:1:1:1", MIRAS),
    ],
    "last chance": [
        Row("/hp", GM, MIRA | {"change": "-1"}),
        Row("/character edit", GM, MIRA | {"armored": True}),
        Row("/character retire", GM, MIRA),
        Row("/character transfer", GM, MIRA | {"player": "{dave}"}),
        Row("/character away", MIRAS, MIRA | {"away": True}),
        Row("/gm reveal", GM),
        Row("/gm reroll", GM),
        Row("flag:1:armored:1", GM),
        Row("switch:1:1:armored:1", GM),
        Row("sit-out:1:1:1", GM),
        Row("guard:1:1:2:1", GM),
        Row("do:1", FIGHTERS),
        Row("propose:1", FIGHTERS, {"text": "I run"}),
        Row("grant:1:3:1", GM),
        Row("grant-form:1:3", GM),
        Row("grant-typed:1:3", GM, {"points": "4"}),
        Row("escape:1:3", GM),
        Row("escape-menu:1:3", GM),
        Row("escape-some:1:3:0", GM, ["1"]),
        Row("escape-all:1:3", GM),
        Row("decline:1:3", GM),
        Row("call:1", GM),
    ],
    "saves": [
        Row("/save", PLAYERS),
        Row("/save", MIRAS, MIRA),
        Row("/save", MIRAS, MIRA | {"rolled": 20}),
        Row("/gm roll", GM),
        Row("/gm roll", GM, MIRA),
        Row("save:1", PLAYERS),
        Row("saves:1:0", PLAYERS),
        Row("die:1:1:save", MIRAS),
        Row("save-all:1", PLAYERS),
        Row("finish-all:1", PLAYERS),
        Row("claim:1:1:2:0", MIRAS),
        Row("rest:1", GM),
        Row("late-claims:1:0", GM),
        Row("disallow:1:1:2", GM),
    ],
}
