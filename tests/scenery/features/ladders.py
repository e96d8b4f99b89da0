"""The ladder that the group's finished duel started, with a second season and a title."""

from ladders.actions import seasons, titles
from rulesets.registry import find


def build(world):
    gm = world.users["gm"]
    world.title = titles.create(gm, world.group, find("clash"), "The Iron Crown")
    ana, bo = world.table("finished group").seats.all()
    world.champion, world.contender = ana.character, bo.character
    titles.award(gm, world.title, world.champion, "She won the first fight")
    seasons.start(gm, world.group, 2, "Winter")


def arguments(world):
    ladder = {"code": world.group.code, "ruleset": "clash"}
    return {
        "ladder": ladder | {"pk": world.champion.pk},
        "records": ladder | {"pk": world.champion.pk},
        "title": ladder | {"pk": world.title.pk},
        "bout": ladder | {"pk": world.tables["finished group"]},
        "season": ladder | {"number": 2},
    }


def pages(world):
    url, first = world.url, "?season=1"
    return {
        "other_player": {
            "empty ladder": url("ladder"),
            "ladder history": url("ladder-character") + first,
            "error unrated": url("ladder-character"),
            "title": url("title"),
            "start a table": url("group-start"),
        },
        "gm": {
            "ladder": url("ladder") + first,
            "title": url("title"),
            "sheets played": url("records-sheets"),
            "group settings": url("group-settings"),
        },
    }
