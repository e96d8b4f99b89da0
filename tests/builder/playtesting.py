"""A rulebook with something for a playtest to find, and a playtest that needs no process."""

from builder.playtests.queue import run_of
from encounters.models.lab import Stage

FLAWED = """
rulebook: 1
name: Flawed
tracks:
  hp: {start: 4, out: empty}
moves:
  jab:
    do:
    - {roll: d6, as: swing}
    - {change: hp, of: rival, take: 12 / (swing - 1)}
  doom:
    needs: hp > 4
round:
- act: everyone
"""


def finish_playtest(rulebook):
    run = run_of(rulebook.current)
    for _ in run.task.work(run.findings):
        pass
    run.stage = Stage.FINISHED
    run.save()
