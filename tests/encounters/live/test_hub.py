import asyncio

import pytest

from encounters.live.hub import Hub, Watcher


def test_a_reader_who_falls_behind_gets_only_the_newest_revision():
    async def fall_behind():
        hub = Hub()
        hub.open()
        with hub.watching("table", "192.0.2.7") as watcher:
            for revision in [*range(1000), 998]:
                hub.publish("table", revision)
            return [await watcher.next_revision(within=0.01) for _ in range(2)]

    assert asyncio.run(fall_behind()) == [999, None]


def test_a_late_announcement_never_takes_a_reader_back():
    async def heard():
        watcher, revisions = Watcher(), []
        for revision in 8, 7, 9:
            watcher.tell(revision)
            revisions.append(await watcher.next_revision(within=1))
        return revisions

    assert asyncio.run(heard()) == [8, 8, 9]


@pytest.mark.parametrize(("is_behind", "heard_at_once"), [(False, [1]), (True, [])])
def test_news_is_held_only_while_the_server_is_behind(monkeypatch, is_behind, heard_at_once):
    monkeypatch.setattr("encounters.live.hub.HOLD_SECONDS", 0.2)

    async def listen():
        hub, heard = Hub(), []
        hub.open(is_behind=lambda: is_behind)
        with hub.hearing("table", heard.append):
            hub.publish("table", 1)
            for _ in range(5):
                await asyncio.sleep(0)
            assert heard == heard_at_once
            for revision in 2, 3:
                hub.publish("table", revision)
                await asyncio.sleep(0.3)
        return heard

    assert asyncio.run(listen()) == [1, 2, 3]
