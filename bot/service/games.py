"""A game's GMs, channels and settings."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from bot.game.deadlines import repace
from bot.game.fight import Fight
from bot.game.games import MOST_GMS, Game
from bot.game.settings import MOST_HOURS, Settings
from bot.game.turn import Note, Turn, with_reason
from bot.game.values import NOBODY, POINTS
from bot.game.walk import awaited
from bot.refusals import BadInput, NotAllowed, NotFound, OverLimit, WrongMoment, within
from bot.rules.attacks import check_pairing
from bot.service.recording import play, record
from bot.service.table import Table
from bot.store import characters, fights, forgetting, games, monsters
from bot.store.fights import FightRow

FIGHT_RULES = frozenset(
    ("last_chance", "at_zero", "hazard_saves", "retainer_points", "outnumber_cap", "contests")
)


def claim_if_never_run(table: Table) -> bool:
    if table.game.had_gm:
        return False
    table.save_game(table.game.but(gms=(table.caller.user,), had_gm=True))
    return True


def _open_fights(table: Table) -> list[FightRow]:
    return fights.open_in_game(table.db, table.caller.venue.guild, table.id)


def _must_have_no_fight_in(table: Table, channel: int) -> None:
    if any(channel in (row.venue.channel, row.venue.parent) for row in _open_fights(table)):
        raise WrongMoment("A fight is open here or in a thread. Finish or cancel it first.")


def start(table: Table) -> Literal["claimed", "split"]:
    if claim_if_never_run(table):
        return "claimed"
    caller = table.caller
    if not table.actor.gm:
        raise NotAllowed(
            "This game already has a GM. A GM, or anyone with Manage Server, can add you with "
            "/game gm add."
            if table.game.gms or table.game.gm_roles
            else "This game has no GM now. Anyone with Manage Server can use /game gm add."
        )
    if not caller.venue.parent or table.game.home == caller.channel:
        raise WrongMoment("You are already GM of this game. Open a fight with /fight start.")
    _must_have_no_fight_in(table, caller.channel)
    game = Game(home=caller.channel, settings=table.game.settings, gms=(caller.user,), had_gm=True)
    games.create(table.db, caller.venue.guild, game)
    return "split"


def _hand_over_fights(table: Table, leaving: Collection[int]) -> None:
    heir = next(iter(table.game.gms), NOBODY)

    def hand_over(fight: Fight, _: Turn) -> Fight:
        if fight.gm == heir or fight.gm not in (*leaving, NOBODY):
            return fight
        # The reminders may all have gone to someone who had left; the heir gets their own.
        fight = fight.but(gm=heir)
        return fight.but(pacing=fight.pacing.but(reminders=0)) if heir in awaited(fight) else fight

    for row in _open_fights(table):
        play(table, row, hand_over, undoable=False)


def _gms_by_role(table: Table) -> set[int]:
    """Those who run a fight and may have lost the right: we know only the caller's roles."""
    sure = {*table.game.gms, *([table.actor.id] if table.actor.gm else [])}
    return {row.fight.gm for row in _open_fights(table)} - sure


def set_gm(table: Table, who: int, role: bool, on: bool) -> None:
    if not table.caller.manages_server:
        table.actor.must_be_gm("add or remove a GM, unless you have Manage Server")
    field = "gm_roles" if role else "gms"
    present: tuple[int, ...] = getattr(table.game, field)
    if (who in present) == on:
        raise WrongMoment(f"They are {'already' if on else 'not'} on this game's list of GMs.")
    if on and len(present) >= MOST_GMS:
        raise OverLimit(f"A game lists at most {MOST_GMS} GMs. Use a role for more.")
    listed = (*present, who) if on else tuple(each for each in present if each != who)
    game = table.game.but(**{field: listed}, had_gm=True)
    if not (game.gms or game.gm_roles or table.caller.manages_server):
        raise WrongMoment("That is the game's last GM. Add another with /game gm add first.")
    table.save_game(game)
    _hand_over_fights(table, () if on else _gms_by_role(table) if role else [who])


def link(table: Table, target: tuple[int, int], whole_forum: bool) -> None:
    """`target` is a channel, and the parent whose game it shares if it has none."""
    caller = table.caller
    found = games.at_channel(table.db, target[0]) or games.at_channel(table.db, target[1])
    if found is None or not found[1].actor(caller.user, caller.roles).gm:
        raise NotAllowed("You must be GM in that channel. Run /game start there, or ask its GM.")
    if whole_forum and not caller.in_forum:
        raise BadInput("This is not a forum post. Run it in one, or leave forum out.")
    joining = caller.venue.parent if whole_forum else caller.channel
    linked = games.at_channel(table.db, joining)
    if found[0] == (linked[0] if linked else 0 if whole_forum else table.id):
        raise WrongMoment("That is already the game played here.")
    if whole_forum and linked:
        raise WrongMoment("This forum is linked to another game. Its GM can use /game unlink.")
    if found[0] != table.id:
        _make_way(table)
    games.attach(table.db, joining, found[0])


def _make_way(table: Table) -> None:
    if table.game.had_gm:
        table.actor.must_be_gm("link this channel to another game")
    if games.has_history(table.db, table.id) or monsters.keys(table.db, table.id):
        raise WrongMoment(
            "The game here has characters, fights or monsters, and linking would hide them. "
            "Link a fresh channel, or use /game unlink or /game delete here first."
        )
    if table.game.home == table.caller.channel:
        if len(games.channels_of(table.db, table.id)) > 1:
            raise WrongMoment("Other channels are linked to this one. Unlink them first.")
        games.delete(table.db, table.id)


def unlink(table: Table, home_deleted: bool) -> int:
    """The channel that was unlinked: this one, or the one or the forum that holds it."""
    table.actor.must_be_gm("unlink a channel")
    caller, linked = table.caller, games.channels_of(table.db, table.id)
    links = set(linked) - {table.game.home}
    channel = next((c for c in (caller.channel, caller.venue.parent) if c in links), None)
    if channel is None:
        raise NotFound("This is the game's own channel, so there is no link to undo here.")
    if home_deleted and links == {channel}:
        raise WrongMoment(
            "The game's own channel was deleted, and this is the last way to its party. "
            "Link another channel first, or use /game delete."
        )
    _must_have_no_fight_in(table, channel)
    games.detach(table.db, channel)
    return channel


def change_settings(table: Table, changes: dict[str, Any], reason: str = "") -> Note:
    table.actor.must_be_gm("change the settings")
    for key, most in (
        ("remind_hours", MOST_HOURS),
        ("auto_roll_hours", MOST_HOURS),
        ("outnumber_cap", POINTS),
    ):
        within(key, changes.get(key, 0), 0, most)
    settings = Settings.model_validate(dict(table.game.settings) | changes)
    turned = settings.ac_style != table.game.settings.ac_style
    check_pairing(settings.method, settings.level_method)
    table.save_game(table.game.but(settings=settings))
    for row in _open_fights(table):
        play(table, row, partial(repace, settings=settings), undoable=False)
    words = ", ".join(f"{key} to {setting_word(value)}" for key, value in changes.items())
    # Said of this channel's fight only: another may be played in private.
    kept = table.open_fight_or_none() and changes.keys() & FIGHT_RULES
    when = " The open fight keeps the rules that it started with." if kept else ""
    if turned and any(c.ac is not None for c in characters.living(table.db, table.id)):
        when += f" The ACs on sheets keep their numbers, and now count as {settings.ac_style}."
    note = Note(text=with_reason(f"Set {words}.{when}", reason))
    record(table, [note])
    return note


def setting_word(value: object) -> str:
    return {True: "on", False: "off"}[value] if isinstance(value, bool) else str(value)


def forget(table: Table) -> None:
    """Removes the caller from every game in the server."""
    user, guild = table.caller.user, table.caller.venue.guild
    for game_id, game in games.in_guild(table.db, guild).items():
        each = replace(table, id=game_id, game=game)
        each.save_game(game.but(gms=tuple(gm for gm in game.gms if gm != user)))
        _hand_over_fights(each, [user])
        naming = [row for row in _open_fights(each) if str(user) in row.fight.encoded()]
        for row in naming:
            # A new version, so that its card is drawn again without them.
            play(each, row, lambda f, _: f.but(version=f.version + 1), undoable=False)
        forgetting.forget(table.db, game_id, user)
