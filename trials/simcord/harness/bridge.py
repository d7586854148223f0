"""Puts SimCord, which lives in this process and has no sockets, on a port for a bot to call."""

import copy
import io
import json
import re
import traceback
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Self

from aiohttp import BodyPartReader, web
from discord import InteractionType
from simcord._clock import Clock
from simcord.backend import Backend, serializers
from simcord.backend.cdn import CDN_BASE
from simcord.backend.errors import BackendError
from simcord.http import router

from . import Json, rules
from .gateway import Gateway
from .progress import Progress
from .screen import Screen

TOKEN = "simulated.bot.token"
UNKNOWN_MEMBER = 10007
ALREADY_ACKNOWLEDGED = 40060
# These routes carry an interaction's token, and need no other.
INTERACTION_ROUTE = re.compile(r"/(?:interactions|webhooks)/\d+/([^/]+)")


class WallClock(Clock):
    """The bot compares its own time with the times in Discord's ids."""

    def now(self) -> datetime:
        return datetime.now(UTC)


@dataclass
class Upload:
    """What SimCord reads of a `discord.File`."""

    filename: str | None
    fp: io.BytesIO
    description: str | None = None


@dataclass
class Call:
    method: str
    path: str
    body: Any
    uploads: list[Upload]

    def __str__(self) -> str:
        return f"{self.method} {self.path} {json.dumps(self.body, ensure_ascii=False)[:3000]}"


class Bridge:
    """Every request goes to SimCord as it came, and one that is refused is a fault."""

    def __init__(self, backend: Backend, progress: Progress) -> None:
        self.address = ""
        self.locale = "en-US"
        self.requests = 0
        self.steps: list[str] = []
        """What members did, for the report of a failure."""
        self.screens: list[Screen] = []
        self.answers: dict[str, Screen] = {}
        """The first message that answered each interaction, by its token."""
        self.before_reply: Callable[[Screen], Awaitable[None]] | None = None
        """Runs once a message exists, and before the bot is told so."""
        user = dict(serializers.user_payload(backend.bot_user))
        self.gateway = Gateway(progress, TOKEN, user, backend.application_id)
        self._backend = backend
        self._progress = progress
        self._callbacks: dict[str, object] = {}
        application = web.Application(client_max_size=32 << 20)
        application.add_routes(
            [
                web.get("/", self.gateway.serve),
                web.get("/attachments/{rest:.+}", self._attachment),
                web.route("*", "/api/v10/{rest:.+}", self._api),
            ]
        )
        self._runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        self._backend.clock = WallClock()
        # SimCord's own subscriber would have discord.py parse every event, for nothing.
        self._subscribers, self._backend.subscribers = self._backend.subscribers, [self._event]
        return self

    async def __aexit__(self, *_: object) -> None:
        self._backend.subscribers = self._subscribers
        await self._runner.cleanup()

    def _event(self, name: str, payload: Mapping[str, Any]) -> None:
        """A bot with no intents is sent interactions alone."""
        if name != "INTERACTION_CREATE":
            return
        # A busy machine would miss the three seconds. The adapter's own tests hold it to them.
        self._backend.interactions[int(payload["id"])].initial_response_deadline = None
        interaction: Json = copy.deepcopy(dict(payload)) | {"locale": self.locale}
        resolved = interaction["data"].get("resolved", {})
        for file in resolved.get("attachments", {}).values():
            file["url"] = file["url"].replace(CDN_BASE, f"http://{self.address}")
        # Discord documents this field, and twilight cannot read a member without it.
        for user, member in resolved.get("members", {}).items():
            ids = int(payload["guild_id"]), int(user), int(payload["channel_id"])
            member["permissions"] = str(self._backend.compute_permissions(*ids))
        _complete_origin(interaction.get("message", {}))
        asked = {key: value for key, value in interaction["data"].items() if key != "resolved"}
        self.steps.append(json.dumps(asked, ensure_ascii=False)[:400])
        self.gateway.publish(name, interaction)

    async def _attachment(self, request: web.Request) -> web.Response:
        if "Authorization" in request.headers:
            self._progress.fault("the bot sent its token to the file server")
        data = self._backend.cdn.get(CDN_BASE + request.path)
        return web.Response(status=404 if data is None else 200, body=data)

    async def _api(self, request: web.Request) -> web.Response:
        call = await _read(request)
        self.requests += 1
        try:
            return await self._answer(request, call)
        except BackendError as refusal:
            if not self._is_expected(call, refusal):
                self._progress.fault(f"SimCord refused with {refusal}: {call}")
            return web.json_response(refusal.to_json(), status=refusal.status)
        except Exception:
            self._progress.fault(f"the simulation failed at {call}\n{traceback.format_exc()}")
            raise
        finally:
            self._progress.changed()

    async def _answer(self, request: web.Request, call: Call) -> web.Response:
        if call.path == "/gateway":
            return web.json_response({"url": f"ws://{self.address}"})
        interaction = INTERACTION_ROUTE.match(call.path)
        if not interaction and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise BackendError(401, 0, "401: Unauthorized")
        for breach in _breaches(call):
            raise BackendError(400, 50035, breach)
        reply = router.dispatch(
            self._backend,
            call.method,
            {"/applications/@me": "/oauth2/applications/@me"}.get(call.path, call.path),
            json=copy.deepcopy(call.body),
            params=dict(request.query),
            files=call.uploads,
        )
        message = reply if call.method != "GET" and isinstance(reply, dict) else {}
        if call.path.endswith("/callback"):
            self._callbacks[call.path] = call.body
            message, reply = reply.get("resource", {}).get("message", {}), None
        if "author" in message:
            screen = self._keep(message)
            if interaction:
                self.answers.setdefault(interaction[1], screen)
            if self.before_reply:
                await self.before_reply(screen)
        return web.Response(status=204) if reply is None else web.json_response(reply)

    def _keep(self, payload: Json) -> Screen:
        message = self._backend.get_message(int(payload["channel_id"]), int(payload["id"]))
        if message.mention_everyone or message.ping_role_ids:
            self._progress.fault(f"a message pinged a role or everyone: {message}")
        self.screens.append(Screen(copy.deepcopy(message)))
        return self.screens[-1]

    def _is_expected(self, call: Call, refusal: BackendError) -> bool:
        """A 404 is how a bot learns that a member left, and a slow callback is sent twice."""
        if refusal.code == ALREADY_ACKNOWLEDGED:
            return bool(self._callbacks.get(call.path) == call.body)
        return call.method == "GET" and refusal.code == UNKNOWN_MEMBER


def _complete_origin(message: Json) -> None:
    """Adds what Discord documents and SimCord leaves out. serenity drops a click without it."""
    origin = message.get("interaction_metadata", {})
    if origin.get("type") == InteractionType.component.value:
        origin["interacted_message_id"] = message["id"]
    elif origin.get("type") == InteractionType.modal_submit.value:
        opener = origin | {"type": InteractionType.application_command.value}
        origin["triggering_interaction_metadata"] = opener


def _breaches(call: Call) -> list[str]:
    if call.path.endswith("/commands") and call.method == "PUT":
        return list(rules.of_commands(call.body))
    if not isinstance(call.body, dict):
        return []
    content = call.body.get("data") or call.body
    return list(rules.of_components(content.get("components") or []))


async def _read(request: web.Request) -> Call:
    call = Call(request.method, request.path.removeprefix("/api/v10"), None, [])
    if request.content_type != "multipart/form-data":
        call.body = json.loads(await request.read() or "null")
        return call
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        if part.name == "payload_json":
            call.body = json.loads(await part.read())
        else:
            call.uploads.append(Upload(part.filename, io.BytesIO(await part.read())))
    return call
