from pytest_baseline.render.comparison import MOST_ROWS, compare


def test_lines_stay_level_and_the_difference_is_marked():
    rows = compare("a\nfee == 20 + x\nb\nc", "a\nfee == 25 + x\nb\nnew\nc")
    kinds = [(old.kind, new.kind) for old, new in rows]
    assert kinds == [("same",) * 2, ("changed",) * 2, ("same",) * 2, ("absent", "changed"), ("same",) * 2]
    assert rows[1][1].pieces == (("fee == ", False), ("25", True), (" + x", False))


def test_a_change_deep_in_a_long_test_is_shown():
    lines = [f"line {number}" for number in range(5000)]
    rows = compare("\n".join(lines), "\n".join([*lines[:4000], "edited", *lines[4001:]]))
    assert rows[0][0].kind == rows[-1][0].kind == "gap"
    assert [new.pieces for _, new in rows if new.kind == "changed"] == [(("edited", True),)]


def test_a_rewrite_is_cut_short():
    rows = compare("a\n" * 5000, "b\n" * 5000)
    assert len(rows) <= MOST_ROWS + 1
    assert rows[-1][0].kind == "gap"
