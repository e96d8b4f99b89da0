"""Who meets whom in a Swiss round: the cheapest way to pair everybody off."""

from collections import Counter
from itertools import combinations

from .matches import NOBODY
from .scores import Scores

OUTWEIGHS = 10**7  # more than one kind of cost can add up to over a whole round


def pair(seeds: list[int], scores: Scores) -> list[tuple[int, int]]:
    """The leaders first. Among an odd number, the last is paired with `NOBODY`."""
    import rustworkx  # here, so that only a Swiss pays for loading it

    ranked = sorted(seeds, key=lambda seed: -scores.points[seed])
    level = Counter(scores.points[seed] for seed in seeds)
    ranked += [NOBODY] * (len(ranked) % 2)

    def cost(high: int, low: int) -> int:
        """Worst is a rematch, then a second bye, then unlike scores, then the wrong neighbour."""
        one, other = ranked[high], ranked[low]
        met, gap = scores.times_met(one, other), scores.points[one] - scores.points[other]
        # Among equals, the top half meets the bottom half. Otherwise, the nearer the better.
        apart = level[scores.points[one]] // 2 if other and not gap else 1
        faults = [met if other else 0, 0 if other else met, (2 * gap) ** 2]
        faults.append((low - high - apart) ** 2 * (1 if other else len(ranked)))
        return sum(int(fault) * OUTWEIGHS**rank for rank, fault in enumerate(reversed(faults)))

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    places = graph.add_nodes_from(ranked)
    graph.add_edges_from([(high, low, cost(high, low)) for high, low in combinations(places, 2)])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda c: -c)
    pairs = [(ranked[high], ranked[low]) for high, low in sorted(map(sorted, matching))]
    return sorted(pairs, key=lambda sides: NOBODY in sides)
