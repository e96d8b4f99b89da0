import pytest

from encounters.lab.charts import BOTTOM, MOST_BARS, RIGHT, TOP, curve, histogram
from encounters.templatetags.lab import chance
from rulesets.lab.tally import Rate


@pytest.mark.parametrize("lengths", [{3: 10}, {1: 5, 2: 1, 500: 1}, dict.fromkeys(range(9, 60), 2)])
def test_a_histogram_holds_every_fight_inside_its_frame(lengths):
    columns = histogram(lengths).columns
    assert len(columns) <= MOST_BARS
    assert sum(column.share for column in columns) == pytest.approx(1)
    assert all(c.y >= TOP and c.y + c.height == BOTTOM and c.x + c.width < RIGHT for c in columns)


def test_a_curve_places_numbers_to_scale():
    rates = [Rate(0, 10), Rate(5, 10), Rate(10, 10)]
    none, half, all_ = curve(["0", "1", "4"], rates, [0, 1, 4]).dots
    assert (none.y, half.y, all_.y) == (BOTTOM, (TOP + BOTTOM) / 2, TOP)
    assert half.top < half.y < half.bottom
    assert all_.x - none.x == pytest.approx(4 * (half.x - none.x), abs=3)


def test_rounding_makes_nothing_certain():
    shown = [chance(share) for share in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_a_histogram_gathers_the_rare_long_fights_into_one_bar():
    chart = histogram({2: 300, 3: 500, 4: 195, 9: 4, 120: 1})
    bars = [(column.label, column.share) for column in chart.columns]
    assert bars == [("2", 0.3), ("3", 0.5), ("4", 0.195), ("5 or more", 0.005)]
    assert [tick.label for tick in chart.across] == ["2", "3", "4", "5+"]
