"""Discord's Execute Webhook call: https://docs.discord.com/developers/resources/webhook"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from typing import Any
from urllib.parse import parse_qs

import requests
from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from encounters.models.notifications import Webhook
from encounters.refusals import Refused

# Discord's limits. Messages here are all embeds, so the 2,000 characters of content go unused.
MOST_EMBEDS = 10
MOST_IN_A_DESCRIPTION = 4096
MOST_IN_ALL_EMBEDS = 6000

TIMEOUT = (5, 10)  # seconds to connect, and to answer
LONGEST_WAIT = timedelta(days=1)

_URL = re.compile(
    r"(?i:https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com)/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<discord_id>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?(?P<query>[\w=&]{0,100}))?",
    re.ASCII,
)
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#@]|:(?=//)|^ *-", re.MULTILINE)


@dataclass(frozen=True)
class Embed:
    heading: str
    link: str
    text: str

    @property
    def length(self) -> int:
        return length(self.heading) + length(self.text)


class Verdict(Enum):
    SENT = auto()
    TOO_FAST = auto()
    REFUSED = auto()  # this message, for good
    GONE = auto()  # the webhook, for good
    UNREACHABLE = auto()


@dataclass(frozen=True)
class Reply:
    verdict: Verdict
    wait: timedelta = timedelta(0)  # before the next call
    is_global: bool = False  # whether every webhook must wait
    cause: str = ""  # safe to log


@sensitive_variables()
def read_url(url: str) -> dict[str, str]:
    """A webhook's fields. Its host isn't among them, so no call can be steered elsewhere."""
    if match := _URL.fullmatch(url.strip().removeprefix("<").removesuffix(">")):
        thread_id = parse_qs(match["query"]).get("thread_id", [""])[0]
        if re.fullmatch(r"[0-9]{0,20}", thread_id):
            return {"thread_id": thread_id} | {key: match[key] for key in ("discord_id", "token")}
    raise Refused(
        "That isn't a Discord webhook URL. In the channel's settings, choose Integrations, "
        "Webhooks and Copy Webhook URL. It starts with https://discord.com/api/webhooks/."
    )


def escape(text: str) -> str:
    """Players' words, with nothing left that Discord would take for formatting or a link."""
    return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", text)


def length(text: str) -> int:
    """In UTF-16 units, which is never fewer than Discord counts."""
    return len(text.encode("utf-16-le", "replace")) // 2


def pages(lines: Iterable[str]) -> Iterator[str]:
    """These lines, in as few descriptions as will hold them."""
    page, most = "", MOST_IN_A_DESCRIPTION
    for line in lines:
        step = most if length(line) <= most else most // 2
        for piece in (line[start : start + step] for start in range(0, len(line), step)):
            if page and length(page) + 1 + length(piece) > most:
                yield page
                page = ""
            page = f"{page}\n{piece}" if page else piece
    if page:
        yield page


def one_message(embeds: Iterable[Embed]) -> list[Embed]:
    """As many of these, from the first, as one message will hold."""
    held: list[Embed] = []
    for embed in embeds:
        if len(held) == MOST_EMBEDS or sum(e.length for e in [*held, embed]) > MOST_IN_ALL_EMBEDS:
            break
        held.append(embed)
    return held


@sensitive_variables()
def execute(webhook: Webhook, embeds: list[Embed]) -> Reply:
    message = {
        "embeds": [
            {"author": {"name": embed.heading, "url": embed.link}, "description": embed.text}
            for embed in embeds
        ],
        "allowed_mentions": {"parse": []},
    }
    try:
        response = requests.post(
            f"{settings.DISCORD_API}/webhooks/{webhook.discord_id}/{webhook.token}",
            # Without `wait`, Discord says nothing of a message that it fails to save.
            params={"wait": "true", "thread_id": webhook.thread_id or None},
            json=message,
            headers={"User-Agent": f"DiscordBot ({settings.PUBLIC_URL}, 1) Tabletop"},
            timeout=TIMEOUT,
            allow_redirects=False,
        )
    except requests.RequestException as error:
        return Reply(Verdict.UNREACHABLE, cause=type(error).__name__)  # Its text holds the URL.
    return _read_reply(response)


def _read_reply(response: requests.Response) -> Reply:
    status, headers = response.status_code, response.headers
    cause = f"HTTP {status}"
    if 200 <= status < 300:
        is_last = headers.get("X-RateLimit-Remaining") == "0"
        return Reply(Verdict.SENT, _wait(headers.get("X-RateLimit-Reset-After") if is_last else 0))
    body = _json(response)
    if status == 429:
        wait = _wait(body.get("retry_after", headers.get("Retry-After")))
        return Reply(Verdict.TOO_FAST, wait, is_global=body.get("global") is True)
    # A bare 403 is from a proxy or a firewall, and says nothing about the webhook.
    if status in (401, 404) or (status == 403 and "code" in body):
        return Reply(Verdict.GONE, cause=cause)
    return Reply(Verdict.REFUSED if status in (400, 413) else Verdict.UNREACHABLE, cause=cause)


def _json(response: requests.Response) -> dict[str, Any]:
    try:
        body = response.json()
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _wait(seconds: Any) -> timedelta:
    try:
        number = float(seconds)
    except (TypeError, ValueError):
        number = math.nan
    if math.isnan(number):
        number = 5
    return timedelta(seconds=min(max(number, 0), LONGEST_WAIT.total_seconds()))
