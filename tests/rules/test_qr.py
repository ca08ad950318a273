from rules import qr

URL = "http://club.local/"


def test_the_terminal_draws_the_light_squares():
    squares = qr.squares(URL)
    lines = qr.as_text(URL, colour=False).split("\n")
    read = [[block not in light for block in line] for line in lines for light in ("█▀", "█▄")]
    assert read[: len(squares)] == squares


def test_a_code_has_a_blank_margin_of_four_squares():
    rows = qr.squares(URL)
    assert [any(row) for row in rows[:5]] == [False] * 4 + [True]
    assert rows[4][:5] == [False] * 4 + [True]
    assert f'viewBox="0 0 {len(rows)} {len(rows)}"' in qr.as_svg(URL)
