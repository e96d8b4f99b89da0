from encounters.lab.charts import histogram


def test_stalemates_leave_no_empty_stretch_in_the_length_chart():
    columns = histogram({10: 400, 11: 380, 12: 200, 175: 15, 192: 5}).columns
    bars = [(column.label, column.share) for column in columns]
    assert bars == [("10", 0.4), ("11", 0.38), ("12", 0.2), ("13 or more", 0.02)]
