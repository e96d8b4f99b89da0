from typing import Any

from rulesets.engine.log import Setup
from rulesets.engine.runner import AnySystem
from rulesets.lab.odds import odds

from ._lab import LabCommand


class Command(LabCommand):
    help = "Gives a scenario's odds: exact if nobody has a decision to make, or else simulated."

    def study(self, system: AnySystem, setup: Setup, options: dict[str, Any]) -> None:
        found = odds(system, setup)
        if options["json"]:
            keys = "method", "win", "draw", "unfinished"
            simulated = {"reason": found.reason, **found.tally.summary()} if found.tally else {}
            self.print_json({key: getattr(found, key) for key in keys} | simulated)
        elif found.tally:
            self.print(
                f"{system.name}: simulated, since {found.reason}. "
                f"Experts played {found.tally.fights:,} fights."
            )
            self.print_tally(found.tally)
        else:
            chances = [(f"{seat} wins", chance) for seat, chance in found.win.items()]
            chances.append(("Draw", found.draw))
            if found.unfinished:
                chances.append(("Never ends", found.unfinished))
            self.print(f"{system.name}: exact.")
            self.print_table([(label, f"{chance:.4%}") for label, chance in chances])
