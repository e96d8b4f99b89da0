import asyncio

from encounters.live.hub import Hub


def test_a_reader_who_falls_behind_gets_only_the_newest_revision():
    async def fall_behind():
        hub = Hub()
        hub.open()
        with hub.watching("table", "192.0.2.7") as watcher:
            for revision in [*range(1000), 998]:
                hub.publish("table", revision)
            return [await watcher.next_revision(within=0.01) for _ in range(2)]

    assert asyncio.run(fall_behind()) == [999, None]
