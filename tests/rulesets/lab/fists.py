"""A duel whose answers can be worked out by hand.

It is rock, paper, scissors, where the winner's blow lands 3 times in 4 and ends the duel. By
symmetry it is worth 1/2, so a won throw is worth 3/4 + 1/4 * 1/2 = 7/8. A nap loses every throw.
"""

from rulesets import rulebooks
from rulesets.engine.log import Setup

_MOVE = """
  {0}:
    do:
    - if: rival.move == {1} or rival.move == nap
      then:
      - {{roll: d4, as: blow}}
      - {{change: hp, of: rival, take: 1, when: blow > 1}}"""
_BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}

FISTS = f"""
rulebook: 1
name: Fists
sheet:
  hp: {{default: 1, least: 1, most: 9}}
tracks:
  hp: {{most: hp, out: empty}}
moves:{"".join(_MOVE.format(*pair) for pair in _BEATS.items())}
  nap: {{help: does nothing}}
round:
- act: everyone
starters:
  Ana: {{}}
  Bo: {{}}
  Ox: {{hp: 9}}
"""
SYSTEM = rulebooks.system_for(FISTS, "fists")
SETUP = Setup("fists", SYSTEM.version, {}, {"Ana": {}, "Bo": {}}, rulebook=FISTS)
