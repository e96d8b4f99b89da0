"""Reads the operator's environment variables. An empty variable counts as unset."""

import email.utils
import ipaddress
import os
import re
import secrets
import tempfile
from contextlib import suppress
from email.errors import HeaderParseError
from email.headerregistry import Address
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url


class BadSetting(Exception):
    """Not ImproperlyConfigured, which Django's command line hides behind "Unknown command"."""


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str, *, default: bool) -> bool:
    match text(name).lower():
        case "":
            return default
        case "1" | "true" | "yes" | "on" | "open":
            return True
        case "0" | "false" | "no" | "off" | "closed":
            return False
    raise BadSetting(f"{name} must be true or false, not {text(name)!r}.")


def number(name: str, *, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise BadSetting(f"{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def networks(name: str, *, default: str) -> list[str]:
    parts = text(name, default).replace(",", " ").split()
    try:
        return [str(ipaddress.ip_network(part, strict=False)) for part in parts]
    except ValueError as error:
        raise BadSetting(f"{name} must list IP addresses or networks: {error}.") from None


def origin(name: str) -> str:
    """A site's address as a browser would send it: lower case, with no default port or path."""
    if not (value := text(name)):
        return ""
    with suppress(ValueError):
        url = urlsplit(value.lower().rstrip("/"))
        default_port = {"http": 80, "https": 443}.get(url.scheme)
        extras = url.path or url.query or url.fragment or url.username
        if default_port and url.hostname and not extras:
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
            port = "" if url.port in (None, default_port) else f":{url.port}"
            return f"{url.scheme}://{host.encode('idna').decode()}{port}"
    raise BadSetting(
        f"{name} must be an address with no path, such as https://duels.example.org, not {value!r}."
    )


def database(name: str, *, default: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(default)}
    if url := text(name):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError:
            config = {"ENGINE": ""}
    match config["ENGINE"]:
        case "django.db.backends.sqlite3" if config["NAME"] != ":memory:":
            options = {
                # SQLite ignores row locks, so each transaction takes the write lock as it begins.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            }
        case "django.db.backends.postgresql":
            # The threshold is for encounters/quick_sql: the ORM's own queries aren't prepared.
            options = {"connect_timeout": 5, "prepare_threshold": 5}
        case _:
            # The value isn't repeated, since it may hold a password.
            raise BadSetting(f"{name} must look like postgres://user:password@host/database.")
    config["OPTIONS"] = options | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


def mail_server(name: str) -> dict[str, Any]:
    """The parts of an smtp://, smtp+tls:// or smtps:// address. The host is empty if unset."""
    with suppress(ValueError):
        url = urlsplit(text(name, "smtp://"))
        default_port = {"smtp": 25, "smtp+tls": 587, "smtps": 465}.get(url.scheme)
        user, password = unquote(url.username or ""), unquote(url.password or "")
        if not (user + password).isascii():
            raise BadSetting(f"{name} must have a name and a password in ASCII, with no accents.")
        is_cut_short = "@" in url.path + url.query + url.fragment  # by a password's punctuation
        if default_port and (url.hostname or not text(name)) and not is_cut_short:
            return {
                "host": (url.hostname or "").encode("idna").decode(),
                "port": url.port or default_port,
                "user": user,
                "password": password,
                "starttls": url.scheme == "smtp+tls",
                "ssl": url.scheme == "smtps",
            }
    raise BadSetting(
        f"{name} must look like smtp+tls://user:password@host:587, "
        "with any punctuation in the password percent-encoded."
    )


def sender(name: str, *, default: str) -> str:
    """`Name <address>` or a bare address, with the name quoted if a mail header needs that."""
    value = text(name, default)
    named = re.fullmatch(r"(.*?) *<([^<>]*)>", value)
    who, address = (email.utils.unquote(named[1]), named[2]) if named else ("", value)
    with suppress(ValueError, IndexError, HeaderParseError):
        return str(Address(who, addr_spec=address))
    raise BadSetting(f"{name} must look like Duels <duels@example.org>, not {value!r}.")


def kept_secret(path: Path) -> str:
    """The key in `path`, made on first use.

    Empty where the folder can't be written. Django then refuses to sign anything, and the
    commands that need no key still run.
    """
    with suppress(OSError):
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create_secret(path)
        return path.read_text(encoding="utf-8").strip()
    return ""


def _create_secret(path: Path) -> None:
    # Linking a finished file means that processes starting together all read one whole key.
    with tempfile.NamedTemporaryFile("w", dir=path.parent, encoding="utf-8") as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            pass
        except OSError:  # FAT drives and some network shares have no links.
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50), encoding="utf-8")
