"""Discord's websocket: sessions, shards and resuming, and ways to spoil delivery."""

import asyncio
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web
from simcord.backend import Backend, serializers

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_GUILDS_INTENT_EVENTS = ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE", "GUILD_ROLE", "CHANNEL_")
_DELIVERED = (*_GUILDS_INTENT_EVENTS, "THREAD_", "INTERACTION_CREATE")


@dataclass
class _Session:
    id: str
    shard: int
    shard_count: int
    socket: web.WebSocketResponse
    outgoing: asyncio.Queue[str]
    frames: list[str] = field(default_factory=list)

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shard_count == self.shard


class Gateway:
    def __init__(self, backend: Backend, encode: Callable[[object], str]) -> None:
        self.url = ""
        self.shard_count = 1  # what Discord recommends when asked
        self.identifies: list[dict] = []
        self.resumes = 0
        self._backend = backend
        self._encode = encode
        self._sessions: dict[int, _Session] = {}
        self._held: list[tuple[str, dict]] | None = None
        self._kept_waiting: list[web.Request] = []
        self._listening = asyncio.Event()
        self._listening.set()
        backend.subscribers.append(self.deliver)

    def deliver(self, event: str, payload: dict) -> None:
        """Send an event to its shard. As on Discord, it is lost if that bot never resumes."""
        if not event.startswith(_DELIVERED):
            return
        if self._held is not None:
            self._held.append((event, payload))
            return
        guild_id = payload.get("guild_id") or (event.startswith("GUILD_") and payload["id"]) or 0
        for session in self._sessions.values():
            if session.serves(int(guild_id)):
                self._dispatch(session, event, payload)

    @contextmanager
    def holding(self) -> Iterator[list[tuple[str, dict]]]:
        """Keep events back until the block ends. Repeat, reorder or clear the list meanwhile."""
        held = self._held = []
        try:
            yield held
        finally:
            self._held = None
        for event, payload in held:
            self.deliver(event, payload)

    @contextmanager
    def deaf(self) -> Iterator[list[web.Request]]:
        """Leave new connections waiting until the block ends. Gives a list of them."""
        self._listening.clear()
        self._kept_waiting.clear()
        try:
            yield self._kept_waiting
        finally:
            self._listening.set()

    async def drop(self, code: int = 4000, *, resumable: bool = True) -> None:
        """Close every connection. A resumed session is sent the events that it missed."""
        sockets = [session.socket for session in self._sessions.values()]
        for session in self._sessions.values():
            session.outgoing = asyncio.Queue()
        if not resumable:
            self._sessions.clear()
        for socket in sockets:
            await socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if not self._listening.is_set():
            self._kept_waiting.append(request)
            await self._listening.wait()
        socket = web.WebSocketResponse()
        if request.transport is None:  # the bot gave up waiting
            raise web.HTTPServiceUnavailable
        await socket.prepare(request)
        outgoing: asyncio.Queue[str] = asyncio.Queue()
        outgoing.put_nowait(json.dumps({"op": HELLO, "d": {"heartbeat_interval": 41_250}}))
        sender = asyncio.create_task(_send_all(outgoing, socket))
        try:
            async for message in socket:
                if message.type is WSMsgType.TEXT:
                    self._receive(message.json(), socket, outgoing)
        finally:
            sender.cancel()
        return socket

    def _receive(self, frame: dict, socket: web.WebSocketResponse, outgoing: asyncio.Queue) -> None:
        data = frame["d"]
        if frame["op"] == HEARTBEAT:
            outgoing.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
        elif frame["op"] == IDENTIFY:
            self.identifies.append(data)
            shard, count = data.get("shard", (0, 1))
            self._greet(_Session(f"s{len(self.identifies)}", shard, count, socket, outgoing))
        elif frame["op"] == RESUME:
            session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
            if session is None:
                outgoing.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))
                return
            self.resumes += 1
            session.socket, session.outgoing = socket, outgoing
            for missed in session.frames[data["seq"] :]:
                outgoing.put_nowait(missed)
            self._dispatch(session, "RESUMED", {})

    def _greet(self, session: _Session) -> None:
        self._sessions[session.shard] = session
        guilds = [guild for guild in self._backend.guilds.values() if session.serves(guild.id)]
        ready = {
            "v": 10,
            "user": serializers.user_payload(self._backend.bot_user),
            "application": {"id": str(self._backend.application_id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "shard": [session.shard, session.shard_count],
            "resume_gateway_url": self.url,
        }
        self._dispatch(session, "READY", ready)
        for guild in guilds:
            payload = serializers.guild_create_payload(self._backend, guild)
            self._dispatch(session, "GUILD_CREATE", {**payload, "unavailable": False})

    def _dispatch(self, session: _Session, event: str, payload: dict) -> None:
        sequence = len(session.frames) + 1
        frame = self._encode({"op": DISPATCH, "t": event, "s": sequence, "d": payload})
        session.frames.append(frame)
        session.outgoing.put_nowait(frame)


async def _send_all(outgoing: asyncio.Queue[str], socket: web.WebSocketResponse) -> None:
    with suppress(ConnectionError):
        while True:
            await socket.send_str(await outgoing.get())
