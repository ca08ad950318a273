"""Charts as SVG, drawn for a phone's width. ``static/chronicle/stats.css`` colours them."""

from dataclasses import dataclass
from itertools import count, groupby
from math import ceil, floor

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from rules.drawing.badges import roundel
from rules.drawing.liveries import Livery
from rules.drawing.svg import path, text

WIDTH = 300
_LEFT, _RIGHT, _TOP, _BOTTOM = 32, WIDTH - 12, 12, 152
_BAR_ROW, _LEGEND_ROW = 36, 20
_MOST_TICKS = 8
_LETTERS_ACROSS = 40
_MARKERS = (
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "M-4-4h8v8h-8z",
    "M0-5.5L5.5 4h-11z",
    "M0-5.5L5.5 0L0 5.5L-5.5 0z",
    "M0 5.5L5.5-4h-11z",
    "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
)


@dataclass(frozen=True)
class Series:
    name: str
    livery: Livery
    values: tuple[int | None, ...]
    """None where the side took no part."""


@dataclass(frozen=True)
class Lines:
    """Each side's figures over steps numbered from 1, told apart by marker and dash."""

    series: tuple[Series, ...]
    across: str
    """What the steps are."""
    at_least: int = 1
    """The scale reaches this, whatever the figures."""

    def svg(self, label: str) -> SafeString:
        values = [value for one in self.series for value in one.values if value is not None]
        ticks = _ticks(min([0, *values]), max([self.at_least, *values]))
        steps = max(len(one.values) for one in self.series)

        def x_of(step: int) -> float:
            return _LEFT + (_RIGHT - _LEFT) * (step + 0.5) / steps

        def y_of(value: int) -> float:
            return _BOTTOM - (_BOTTOM - _TOP) * (value - ticks[0]) / (ticks[-1] - ticks[0])

        parts = [text("middle faint", self.across, (_LEFT + _RIGHT) / 2, _BOTTOM + 30)]
        for tick in ticks:
            parts.append(path("rule" if tick else "axis", f"M{_LEFT} {y_of(tick):g}H{_RIGHT}"))
            parts.append(text("end faint", tick, _LEFT - 5, y_of(tick)))
        for step in range(0, steps, ceil(steps / _MOST_TICKS)):
            parts.append(text("middle faint", step + 1, x_of(step), _BOTTOM + 14))
        # Sides on the same figure stand side by side, so that none hides another.
        apart = min(8, (_RIGHT - _LEFT) / steps / len(self.series))
        for place, one in enumerate(self.series):
            aside = apart * (place - (len(self.series) - 1) / 2)
            points = [
                None if value is None else (x_of(step) + aside, y_of(value))
                for step, value in enumerate(one.values)
            ]
            parts.append(_series(one, place, points))
        return _svg(label, _BOTTOM + 42 + _LEGEND_ROW * len(self.series), parts)


@dataclass(frozen=True)
class Bar:
    name: str
    value: float
    figure: str
    """The value, as the reader should see it."""
    livery: Livery | None = None


@dataclass(frozen=True)
class Bars:
    bars: tuple[Bar, ...]
    at_least: int = 1
    """The scale reaches this, whatever the figures."""

    def svg(self, label: str) -> SafeString:
        most = max([self.at_least, *(bar.value for bar in self.bars)])
        parts = [_bar(bar, row, 0, WIDTH * bar.value / most) for row, bar in enumerate(self.bars)]
        return _svg(label, _BAR_ROW * len(self.bars), parts)


@dataclass(frozen=True)
class Swings:
    """Bars on either side of zero. Values are in standard deviations, and drawn up to three."""

    bars: tuple[Bar, ...]
    captions: tuple[str, str, str]
    """Of the left, of the middle third, and of the right."""

    def svg(self, label: str) -> SafeString:
        middle, unit, foot = WIDTH / 2, WIDTH / 6, _BAR_ROW * len(self.bars)
        parts = []
        for row, bar in enumerate(self.bars):
            parts.append(_bar(bar, row, middle, unit * max(-3, min(bar.value, 3))))
            top = row * _BAR_ROW + 16
            parts.append(path("axis", "".join(f"M{middle + x:g} {top}v16" for x in (-unit, unit))))
        parts.append(path("axis", f"M{middle - unit:g} {foot}v4h{2 * unit:g}v-4"))
        places = (("start", 0), ("middle", middle), ("end", WIDTH))
        for caption, (anchor, x) in zip(self.captions, places, strict=True):
            parts.append(text(f"{anchor} faint", caption, x, foot + 14))
        return _svg(label, foot + 24, parts)


Chart = Lines | Bars | Swings


def _ticks(lowest: int, highest: int) -> range:
    """At most seven round figures that span these two."""
    rounds = (figure * 10**power for power in count() for figure in (1, 2, 5))
    step = next(step for step in rounds if highest - lowest <= 5 * step)
    return range(floor(lowest / step) * step, ceil(highest / step) * step + 1, step)


def _series(series: Series, place: int, points: list[tuple[float, float] | None]) -> str:
    style, y = place % len(_MARKERS), _BOTTOM + 50 + _LEGEND_ROW * place
    runs = [[point for point in run if point] for drawn, run in groupby(points, bool) if drawn]
    line = "".join("M" + "L".join(f"{x:g} {y:g}" for x, y in run) for run in runs)
    markers = "".join(
        f'<path class="marker" transform="translate({x:g} {y:g})" d="{_MARKERS[style]}"/>'
        for x, y in (*filter(None, points), (20, y))
    )
    dash = (place + place // len(_MARKERS)) % len(_MARKERS)
    body = path(f"line dash-{dash}", f"{line}M0 {y}h40") + markers
    name = text("start", Truncator(series.name).chars(_LETTERS_ACROSS - 9), 64, y)
    return f'<g color="{series.livery.line}">{body}{_emblem(series.livery, 53, y)}{name}</g>'


def _bar(bar: Bar, row: int, start: float, length: float) -> str:
    top = row * _BAR_ROW
    name = Truncator(bar.name).chars(_LETTERS_ACROSS - len(bar.figure) - (4 if bar.livery else 2))
    shape = path("bar", f"M{start:g} {top + 19}h{length:g}v10H{start:g}z")
    sign = _emblem(bar.livery, 7, top + 8) if bar.livery else ""
    return (
        sign
        + text("start", name, 18 if sign else 0, top + 8)
        + text("end figure", bar.figure, WIDTH, top + 8)
        + path("trough", f"M0 {top + 19}h{WIDTH}v10H0z")
        + (f'<g color="{bar.livery.line}">{shape}</g>' if bar.livery else shape)
    )


def _emblem(livery: Livery, x: float, y: float) -> str:
    return f'<g class="sign" transform="translate({x:g} {y:g}) scale(.48)">{roundel(livery)}</g>'


def _svg(label: str, height: int, parts: list[str]) -> SafeString:
    frame = f'viewBox="-1 0 {WIDTH + 2} {height}" role="img" aria-label="{escape(label)}"'
    return SafeString(f'<svg class="chart" {frame}>{"".join(parts)}</svg>')
