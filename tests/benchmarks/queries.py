"""Counts the queries of a round and of a log page, at each table in a JSON list of `seeding`'s."""

import json
import sys

import django
from django.db import connection
from django.test import Client

from tests.benchmarks.pages import Page


def count(table):
    clients = [Client(headers={"Host": "127.0.0.1"}) for _ in table["people"]]
    pages = [Page(0, table["path"], cookies) for cookies in table["people"]]
    for client, page in zip(clients, pages, strict=True):
        client.cookies.load(page.browser.cookies)
        page.show(client.get(page.path).text)
    queries = []

    def counted(request, *arguments, **options):
        before = len(queries)
        assert request(*arguments, **options).status_code == 200
        return len(queries) - before

    def note(execute, sql, *rest):
        queries.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        first = pages[0]
        log = counted(clients[0].get, f"{first.path}log/?entry={first.length}")
        turn = sum(
            counted(client.post, *page.fill_in(), headers=page.headers)
            for client, page in zip(clients, pages, strict=True)
        )
        turn += counted(clients[0].get, f"{first.path}live/", headers=first.headers)
    return {"turn_queries": turn, "log_queries": log}


if __name__ == "__main__":
    django.setup()
    print(json.dumps([count(table) for table in json.loads(sys.argv[1])]))
