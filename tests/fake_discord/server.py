"""The REST side: each request is read, limited, faulted, routed and recorded."""

import asyncio
import json
import re
from collections.abc import Callable
from email.utils import formatdate
from typing import Any

from aiohttp import web

from . import model as m
from .answers import Answers
from .limits import check_application, check_command, require
from .model import APP, Actor, ApiError, ArrangedError, Call, Fault, InvalidForm, Json, Perm
from .rates import Rate, RateLimited, RateLimits

_APPLICATION_FIELDS = ("description", "tags", "install_params", "integration_types_config")
_TOKEN = re.compile(r"/(?:interactions|webhooks)/\d+/([^/]+)")


class Server(Answers):
    def __init__(self) -> None:
        super().__init__()
        self.commands: dict[str, list[Json]] = {}  # "global" or a guild id -> what was synced
        self.calls: list[Call] = []
        self.faults: list[Fault] = []
        self.on_their_way = 0  # This many requests have been sent, and not yet carried out.
        self.rates = RateLimits()
        self.delay: Callable[[], float] = lambda: 0  # The seconds that each way of a request takes.

    def limit_rates(
        self,
        *,
        messages: Rate = (5, 5.0),
        webhooks: Rate = (5, 2.0),
        others: Rate = (5, 1.0),
        per_second: int = 50,
    ) -> None:
        """Turn on the global limit, and a limit of (requests, seconds) for each kind of route.

        Posting, editing and deleting `messages` are three buckets in each channel.
        """
        self.rates.by_kind = {"messages": messages, "webhooks": webhooks, "others": others}
        self.rates.per_second = per_second

    def limit_route(self, regex: str, count: int, seconds: float) -> None:
        """Limit the requests whose "METHOD /path" matches, in each channel, server or token."""
        self.rates.by_pattern[regex] = (count, seconds)

    async def _read(self, request: web.Request) -> Call:
        call = Call(f"{request.method} /{request.match_info['path']}", query=dict(request.query))
        if request.content_type.startswith("multipart/"):
            parts: Any = await request.multipart()
            async for part in parts:
                if part.filename:
                    call.files[part.filename] = bytes(await part.read())
                else:
                    call.body = await part.json()
        elif request.can_read_body:
            call.body = await request.json()
        return call

    async def _rest(self, request: web.Request) -> web.Response:
        if not self._network_up.is_set():
            await self._network_up.wait()
            if request.transport is None or request.transport.is_closing():
                return web.Response(status=400)  # the client gave up, so it never arrives
        try:
            call = await self._read(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        fault = next(
            (f for f in self.faults if f.times and re.search(f.route, call.route)), Fault("")
        )
        fault.times -= 1
        token = _TOKEN.search(call.route)
        it = self.interactions.get(token[1]) if token else None
        call.is_faulted = bool(fault.route)
        self.conduct.note_arrival(call, it)
        self.on_their_way += 1
        try:
            await asyncio.sleep(fault.delay + self.delay())
        finally:
            self.on_their_way -= 1
        headers = {"Via": "fake"}  # discord.py takes a 429 without Via for a Cloudflare ban
        headers["Date"] = formatdate(self.now, usegmt=True)
        try:
            if request.headers.get("Authorization", f"Bot {self.token}") != f"Bot {self.token}":
                raise ArrangedError(401, 0, "401: Unauthorized")
            if not fault.status or fault.after:
                self.rates.count(call.route, headers)
                call.reply = self._route(call)
                call.status = 204 if call.reply is None else 200
                self.conduct.note_success(call)
        except ApiError as error:
            self.conduct.note_refusal(call, it, error)
            call.status, call.reply = error.status, error.body
            headers |= error.headers
        if fault.status:
            limited = RateLimited(fault.retry_after, is_global=fault.is_global)
            call.status = fault.status
            call.reply = limited.body | {"code": fault.code, "message": "injected"}
            call.reply = InvalidForm(fault.fields).body if fault.fields else call.reply
            headers |= limited.headers if fault.status == 429 else {}
        body = None if call.reply is None else json.dumps(call.reply).encode()
        self.calls.append(call)
        await self._flush()
        if seconds := self.delay():
            await asyncio.sleep(seconds)
        await self._network_up.wait()
        # discord.py wants this exact content type.
        headers["Content-Type"] = "application/json" if body else "text/html"
        return web.Response(status=call.status, body=body, headers=headers)

    def _route(self, call: Call) -> Any:
        if any(len(data) > m.MAX_FILE for data in call.files.values()):
            raise ApiError(413, 40005, "Request entity too large")
        match call.route.replace(" ", "").split("/"):
            case ["POST", "interactions", _, token, "callback"]:
                return self._callback(self.interactions.get(token), call)
            case [verb, "webhooks", _, token, *rest]:
                return self._webhook(verb, self.interactions.get(token), rest, call)
            case [verb, "channels", cid, *rest]:
                return self._route_channel(verb, int(cid), rest, call)
            case ["GET", "guilds", gid]:
                return self._get_guild(int(gid))
            case ["GET", "guilds", gid, "roles"]:
                return self._get_guild(int(gid))["roles"]
            case ["GET", "guilds", gid, "members", uid]:
                self._get_guild(int(gid))
                roles = list(map(str, self.roles_of[int(uid)]))
                return m.member(Actor(int(uid))) | {"roles": roles}
            case ["GET", "users", "@me", "guilds"]:
                return self._list_guilds(call)
            case ["POST", "users", "@me", "channels"]:
                return self._open_dm(int(call.body["recipient_id"]))
            case ["GET", "users", uid]:
                return m.user(Actor(_user_id(uid)))
            case ["GET", "oauth2", "applications", "@me"] | ["GET", "applications", "@me"]:
                return self.application
            case ["PATCH", "applications", "@me"]:
                check_application(call.body)
                self.application |= {k: call.body[k] for k in _APPLICATION_FIELDS if k in call.body}
                return self.application
            case [("GET" | "PUT") as verb, "applications", _, *scope, "commands"]:
                return self._commands(verb, scope[-1] if scope else "global", call)
            case ["GET", "gateway", "bot"]:
                limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 10**7}
                return {
                    "url": f"ws{self.url[4:]}/gateway",
                    "shards": self.shards,
                    "session_start_limit": limit | {"max_concurrency": 1},
                }
        raise m.not_implemented(call)

    def _route_channel(self, verb: str, cid: int, rest: list[str], call: Call) -> Any:
        self._require_access(cid)
        is_thread = cid in self.threads
        match [verb, *rest]:
            case ["POST", "messages"]:
                return self._post(cid, call)
            case ["GET" | "PATCH" | "DELETE", "messages", mid]:
                return self._message_request(verb, cid, mid, call)
            case ["GET", "messages"]:
                return self._list_messages(cid, call)
            case ["GET"]:
                return self.channel(cid, next((u for u, dm in self.dms.items() if dm == cid), cid))
            case ["POST", *source, "threads"]:
                self._require_access(cid, Perm.CREATE_THREADS)
                message = self._find_public(cid, source[-1]) if source else None
                return self._start_thread(cid, message, call)
            case ["PATCH"] if is_thread:
                return self._edit_thread(cid, call.body)
            case ["DELETE"] if is_thread:
                return self._delete_thread(cid)
            case ["PUT", "thread-members", uid] if is_thread:
                return self._add_member(cid, _user_id(uid))
            case ["GET", "thread-members", uid] if is_thread:
                return self._get_member(cid, _user_id(uid))
            case ["GET", "thread-members"] if is_thread:
                return self._list_members(cid, self.application)
        raise m.not_implemented(call)

    def _open_dm(self, uid: int) -> Json:
        cid = self.dms.setdefault(uid, int(self.snowflake()))
        self.channels[cid] = None
        return self.channel(cid, uid)

    def _commands(self, verb: str, scope: str, call: Call) -> list[Json]:
        if scope != "global" and int(scope) not in set(self.channels.values()) - self.uninstalled:
            raise ArrangedError(403, 50001, "Missing Access")
        if verb == "PUT":
            installs = set(self.application["integration_types_config"])
            for index, command in enumerate(call.body):
                check_command(command, str(index))
                asked = set(map(str, command.get("integration_types") or ()))
                require(asked <= installs, f"{index}.integration_types", "Is not enabled.")
            base = {"application_id": str(APP), "description": "", "options": []}
            base |= {"default_member_permissions": None, "version": self.snowflake()}
            self.commands[scope] = [base | c | {"id": self.snowflake()} for c in call.body]
        return self.commands.get(scope, [])


def _user_id(text: str) -> int:
    return APP if text == "@me" else int(text)
