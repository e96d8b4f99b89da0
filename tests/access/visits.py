"""One request, undone afterwards, and what came of it."""

import io
import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode
from zipfile import ZipFile

from django.db import connection, transaction
from django.urls import reverse

BOOKKEEPING = ("django_session", "hosting_cacheentry")  # who is here, and rate counts


@dataclass(frozen=True)
class Visit:
    status: int
    location: str
    text: str
    changed: bool

    @property
    def is_refused(self):
        doors = (reverse("account_login"), reverse("admin:login"))
        return 400 <= self.status < 500 or self.location.startswith(doors)


def everything_stored():
    with connection.cursor() as cursor:
        tables = set(connection.introspection.table_names(cursor)).difference(BOOKKEEPING)
        rows = {}
        for table in tables:
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} ORDER BY 1")
            rows[table] = cursor.fetchall()
        return rows


def visit(client, method, url, data=None, *, stored=None):
    """Posts go as HTMX sends them, since then a refusal has a status and isn't a redirect.

    With `stored`, from `everything_stored`, it also finds out whether anything changed.
    """
    writes = []

    def note(execute, sql, *rest):
        if re.match("INSERT|UPDATE|DELETE", sql) and not any(name in sql for name in BOOKKEEPING):
            writes.append(sql)
        return execute(sql, *rest)

    with transaction.atomic():
        with connection.execute_wrapper(note):
            if method == "GET":
                response = client.get(url, data)
            else:
                body = urlencode(data or {}, doseq=True)
                kind = "application/x-www-form-urlencoded"
                response = client.post(url, body, kind, headers={"HX-Request": "true"})
            text = _text(response)
        changed = bool(writes and stored) and everything_stored() != stored
        transaction.set_rollback(True)
    return Visit(response.status_code, response.get("Location", ""), text, changed)


def _text(response):
    content = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with ZipFile(io.BytesIO(content)) as bundle:
            content = b"".join(map(bundle.read, bundle.namelist()))
    return f"{response.get('Location', '')} {content.decode(errors='replace')}"


def address(path, arguments):
    """A pattern's path, filled in with anything at all, where `reverse` would object."""
    argument = r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>"
    bare = path.replace("/^", "/").removesuffix("$")
    return re.sub(argument, lambda found: quote(str(arguments[found[1] or found[2]])), bare)


def arguments(world, name, names, table="duel", **given):
    return world.arguments(name, table, **given) if name else dict.fromkeys(names, 1)
