"""Discord's gateway protocol, which SimCord leaves out: sessions, heartbeats and resuming."""

import asyncio
import contextlib
import json
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import WSMsgType, web

from . import Json
from .progress import Progress

AUTHENTICATION_FAILED = 4004


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    RECONNECT = 7
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


@dataclass
class Connection:
    request: web.Request
    socket: web.WebSocketResponse
    outbox: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)

    def send(self, op: Op, data: object = None) -> None:
        self.outbox.put_nowait({"op": op, "d": data, "s": None, "t": None})

    async def write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_json(await self.outbox.get())


class Gateway:
    """One session at a time. It keeps its events, and replays those that a bot missed."""

    def __init__(self, progress: Progress, token: str, user: Json, application_id: int) -> None:
        self.sessions = 0
        self.resumptions = 0
        self.connection: Connection | None = None
        self._progress = progress
        self._token = token
        self._ready = {
            "v": 10,
            "user": {"mfa_enabled": False} | user,
            "guilds": [],
            "application": {"id": str(application_id), "flags": 0},
        }
        self._session_id: str | None = None
        self._events: list[Json] = []

    def publish(self, name: str, data: Json) -> None:
        event = {"op": Op.DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(event)
        if self.connection:
            self.connection.outbox.put_nowait(event)

    async def connected(self) -> Connection:
        return await self._progress.until("a gateway session", lambda: self.connection)

    def cut(self) -> None:
        """Ends the connection as a failing network does, with no closing handshake."""
        if transport := self._detach().request.transport:
            transport.abort()

    def ask_to_reconnect(self) -> None:
        self._detach().send(Op.RECONNECT)

    def forget_session(self) -> None:
        self._session_id = None

    async def refuse_token(self) -> None:
        await self._detach().socket.close(code=AUTHENTICATION_FAILED)

    def _detach(self) -> Connection:
        connection, self.connection = self.connection, None
        assert connection, "no bot is connected"
        return connection

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        connection = Connection(request, web.WebSocketResponse(compress=False))
        await connection.socket.prepare(request)
        writer = asyncio.create_task(connection.write())
        connection.send(Op.HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in connection.socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(connection, json.loads(frame.data))
                    self._progress.changed()
        finally:
            writer.cancel()
            if self.connection is connection:
                self.connection = None
            self._progress.changed()
        return connection.socket

    def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame.get("d")
        if op == Op.HEARTBEAT:
            connection.send(Op.HEARTBEAT_ACK)
        elif op not in (Op.IDENTIFY, Op.RESUME) or data is None:
            self._progress.fault(f"the bot sent the gateway an unexpected op {op}")
        elif data["token"].removeprefix("Bot ") != self._token:
            self._progress.fault("the bot gave the gateway another token")
        elif op == Op.IDENTIFY:
            self._identify(connection, data)
        elif data["session_id"] == self._session_id:
            self.resumptions += 1
            self.connection = connection
            for event in self._events[data["seq"] :]:
                connection.outbox.put_nowait(event)
            self.publish("RESUMED", {})
        else:
            connection.send(Op.INVALID_SESSION, False)

    def _identify(self, connection: Connection, data: Json) -> None:
        if data["intents"] != 0:
            self._progress.fault("the bot asked for intents, and this gateway serves none")
        self.sessions += 1
        self.connection, self._events = connection, []
        self._session_id = f"session-{self.sessions}"
        address = f"ws://{connection.request.host}"
        session = {"session_id": self._session_id, "resume_gateway_url": address}
        self.publish("READY", self._ready | session)
