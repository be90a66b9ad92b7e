"""Serves SimCord, a model of Discord that others wrote, on a loopback port.

SimCord has no sockets, since it is made for bots in the same Python process.
This passes requests to its router, and its events to a gateway. Both are
private parts of SimCord, so `scripts/simcord` pins its version.
"""

import asyncio
import contextlib
import io
import itertools
import json
from types import SimpleNamespace

from aiohttp import web
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.http.router import dispatch

API = "/api/v10"


def without_nulls(value):
    """Discord's schema takes null for an option's limits, and SimCord does not."""
    if isinstance(value, dict):
        return {key: without_nulls(v) for key, v in value.items() if v is not None}
    if isinstance(value, list):
        return [without_nulls(item) for item in value]
    return value


async def read_body(request):
    """Returns a request's JSON and its files."""
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else None), []
    form = await request.post()
    files = [
        SimpleNamespace(
            fp=io.BytesIO(part.file.read()), filename=part.filename, description=None
        )
        for name, part in form.items()
        if name != "payload_json"
    ]
    return json.loads(form["payload_json"]), files


class Bridge:
    def __init__(self, backend):
        self.backend = backend
        self.url = None
        # Each request that SimCord refused, with its reason.
        self.refusals = []

    async def start(self):
        app = web.Application(client_max_size=10 << 20)
        app.router.add_get("/", self.gateway)
        app.router.add_route("*", API + "/{path:.*}", self.rest)
        self.runner = web.AppRunner(app, shutdown_timeout=1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self.runner.addresses[0][1]}"

    async def stop(self):
        await self.runner.cleanup()

    async def rest(self, request):
        method, path = request.method, request.path.removeprefix(API)
        if path in ("/gateway", "/gateway/bot"):
            logins = {"total": 1000, "remaining": 1000, "reset_after": 0}
            url = self.url.replace("http", "ws")
            return web.json_response(
                {"url": url, "shards": 1, "session_start_limit": logins}
            )
        body, files = await read_body(request)
        if method == "PUT":
            body = without_nulls(body)
        try:
            query = dict(request.query)
            answer = dispatch(
                self.backend, method, path, json=body, params=query, files=files
            )
        except BackendError as error:
            self.refusals.append(f"{method} {path}: {error}")
            refusal = {"code": error.code, "message": str(error)}
            return web.json_response(refusal, status=error.status)
        return web.Response(status=204) if answer is None else web.json_response(answer)

    def first_events(self):
        backend = self.backend
        guilds = backend.guilds.values()
        ready = {
            "user": serializers.user_payload(backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": "session",
            "resume_gateway_url": self.url.replace("http", "ws"),
            "application": {"id": str(backend.application_id)},
        }
        yield "READY", ready
        for guild in guilds:
            yield "GUILD_CREATE", serializers.guild_create_payload(backend, guild)

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        frames = asyncio.Queue()
        sequence = itertools.count(1)

        def send(**frame):
            frames.put_nowait(json.dumps(frame))

        def send_event(name, data):
            send(op=0, s=next(sequence), t=name, d=data)

        async def keep_writing():
            with contextlib.suppress(ConnectionError):
                while True:
                    await socket.send_str(await frames.get())

        writer = asyncio.create_task(keep_writing())
        send(op=10, d={"heartbeat_interval": 41250})
        async for frame in socket:
            match frame.json()["op"]:
                case 1:
                    send(op=11)
                case 2:
                    for name, data in self.first_events():
                        send_event(name, data)
                    self.backend.subscribers.append(send_event)
        writer.cancel()
        return socket
