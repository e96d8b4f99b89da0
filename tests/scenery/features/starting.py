"""The four questions, which need nothing built."""


def build(world):
    pass


def arguments(world):
    return {}


def pages(world):
    start = world.url("builder-start")
    return {
        "stranger": {"four questions": start},
        "player": {"four questions": f"{start}?who=party&play=reach&roll=20&end=best&back=1"},
    }
