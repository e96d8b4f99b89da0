"""A solution in a designer's words, for the terminal and the Lab's page."""

from rulesets.engine.text import listed

from .solution import Solution, Style

EVEN = 0.0005  # a difference that the figures shown can't tell from none
AS_GOOD = 0.01
MOST_NAMED = 12


def verdict(solution: Solution) -> str:
    (behind, low), (ahead, high) = sorted(solution.value.items(), key=lambda each: each[1])
    play = "Between bots" if solution.fights else "With perfect play"
    if high - 0.5 < EVEN:
        return f"{play}, {listed(list(solution.value))} are evenly matched."
    return f"{play}, {ahead} is favoured over {behind}, {high:.1%} to {low:.1%}."


def method(solution: Solution) -> str:
    if solution.gap is None:
        return (
            f"This is an estimate, since {solution.reason}. It comes from {solution.fights:,} "
            "fights between bots, and perfect play may differ a great deal."
        )
    kind = f"This is an estimate, since {solution.reason}" if solution.reason else "This is exact"
    points = f"{100 * solution.gap:.2g}" if solution.gap >= 1e-6 else "under 0.0001"
    return (
        f"{kind}. All {solution.positions:,} positions were solved, and the best responses to "
        f"the solution are {points} points apart."
    )


def played(mix: dict[str, float]) -> list[str]:
    return sorted((move for move in mix if mix[move] >= EVEN), key=lambda move: -mix[move])


def opening(seat: str, mix: dict[str, float]) -> str:
    if len(moves := played(mix)) == 1:
        return f"{seat} opens with {moves[0]}."
    return f"{seat} opens with a mix: {listed([f'{move} {mix[move]:.1%}' for move in moves])}."


def skill(solution: Solution) -> str:
    if not solution.styles:
        return ""
    gain = max(s.against_random - solution.value[seat] for seat, s in solution.styles.items())
    if gain < 0.02:
        return "Skill hardly matters: perfect play gains under 2 points against random."
    how = "a great deal" if gain >= 0.25 else "somewhat" if gain >= 0.1 else "a little"
    return f"Skill matters {how}: perfect play gains up to {gain * 100:.0f} points against random."


def endings(solution: Solution) -> list[str]:
    said = []
    if solution.draw and solution.draw >= EVEN:
        said.append(f"Perfect play ends in a draw {solution.draw:.1%} of the time.")
    if solution.endless is not None and solution.endless < EVEN:
        said.append("Perfect play doesn't stall.")
    elif solution.endless:
        said.append(
            f"Perfect play can stall: {solution.endless:.1%} of these fights never end, "
            "which counts as a draw."
        )
    if solution.styles == {}:
        said.append("Nobody ever has a choice, so it is all luck.")
    return said


def style(seat: str, value: float, found: Style) -> list[str]:
    habit, unused = found.best_habit, found.unused
    if len(unused) > MOST_NAMED:
        unused = [*unused[:MOST_NAMED], f"{len(unused) - MOST_NAMED} more"]
    is_as_good = value - habit.value < AS_GOOD
    return [
        f"{seat} scores {found.against_random:.1%} against someone who plays at random, "
        f"and {value:.1%} against perfect play.",
        f"{'A habit is about' if is_as_good else 'No habit tried is'} as good as thinking: "
        f"{seat}'s best is to pick “{habit.move}” whenever it is allowed, which scores "
        f"{habit.value:.1%} against a rival who sees it coming.",
        f"{seat} never needs {listed(unused, 'or')}."
        if unused
        else f"{seat} has a use for every move.",
    ]
