"""Figures and blips. A marine's base is round and an alien's has corners; both point forwards."""

from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe

from rules.crusade.board.plan import Facing, Square
from rules.crusade.content.profiles import Profile
from rules.drawing import glyphs
from rules.drawing.emblems import EMBLEMS
from rules.drawing.liveries import ALIENS, Livery
from rules.drawing.svg import path, placed, polygons, text

_ANGLES = {Facing.NORTH: 0, Facing.EAST: 90, Facing.SOUTH: 180, Facing.WEST: 270}
_BACKS = {Facing.NORTH: "0 14", Facing.EAST: "-14 0", Facing.SOUTH: "0 -14", Facing.WEST: "14 0"}
_RIMS = (
    "",
    '<circle class="hulk-rim" r="12.8"/>',
    '<circle class="hulk-rim" r="12.8" stroke-dasharray="4.2 3.84"/>',
)
_NOSE = "M0-24L12-11Q0-17-12-11z"
_SELECTED = '<rect class="hulk-selection" x="-20" y="-20" width="40" height="40" rx="5"/>'


@lru_cache(maxsize=2048)  # A tap moves one piece and draws them all.
def figure(
    kind: Profile,
    square: Square,
    facing: Facing | None,
    side: Livery = ALIENS,
    *,
    veteran: bool = False,
    life: int | None = None,
    acted: bool = False,
    watching: bool = False,
    selected: bool = False,
    title: str = "",
    key: str = "",
    classes: str = "",
) -> SafeString:
    """``square`` is a large figure's north-west one.

    Life points show only on kinds that start with several. ``key`` becomes ``data-key``.
    """
    size = kind.size
    parts = [
        _SELECTED if selected else "",
        path("hulk-base", glyphs.CORNERED_BASE if kind.race else glyphs.ROUND_BASE),
    ]
    if facing:
        parts.append(f'<path class="hulk-nose" d="{_NOSE}" transform="rotate({_ANGLES[facing]})"/>')
    glyph = path("hulk-glyph", glyphs.FIGURES[kind.glyph])
    parts.append(glyph if kind.race else _in_livery(glyph, side, facing))
    if kind.commander or kind.leader:
        parts.append(_badge(-1, -1, size, "is-honour", path("hulk-sign", glyphs.STAR)))
    if veteran:
        parts.append(_badge(1, -1, size, "is-honour", path("hulk-sign", glyphs.CHEVRONS)))
    if watching or acted:
        sign = glyphs.EYE if watching else glyphs.TICK
        parts.append(_badge(-1, 1, size, "", path("hulk-sign", sign)))
    if life is not None and kind.life > 1:
        parts.append(_badge(1, 1, size, "", text("hulk-count", life)))
    names = ["hulk-figure", f"is-{kind.race.family}" if kind.race else side.classes]
    x, y = square[0] + size / 2, square[1] + size / 2
    style = " ".join(name for name in (*names, acted and "has-acted", classes) if name)
    return mark_safe(placed(style, x, y, "".join(parts), size=size, title=title, key=key))


def blip(
    square: Square,
    kind: Profile | None = None,
    *,
    acted: bool = False,
    selected: bool = False,
    title: str = "",
    key: str = "",
    classes: str = "",
) -> SafeString:
    """Give ``kind`` only for a reader who may know it: without it, all blips are alike."""
    body = (
        (_SELECTED if selected else "")
        + '<circle class="hulk-echo" r="17.5"/><circle class="hulk-base" r="14"/>'
        + (path("hulk-glyph", glyphs.FIGURES[kind.glyph]) if kind else text("hulk-unknown", "?"))
        + (_badge(-1, 1, 1, "", path("hulk-sign", glyphs.TICK)) if acted else "")
    )
    style = " ".join(name for name in ("hulk-blip", acted and "has-acted", classes) if name)
    return mark_safe(placed(style, square[0] + 0.5, square[1] + 0.5, body, title=title, key=key))


def _in_livery(glyph: str, side: Livery, facing: Facing | None) -> str:
    """Besides its colours, a squad is known by its rim and by the sign on its backs."""
    parts = [_RIMS[side.place % len(_RIMS)], f'<g transform="scale(.85)">{glyph}</g>']
    if side.emblem:
        sign = path("hulk-emblem", polygons(EMBLEMS[side.emblem]))
        sign = text("hulk-emblem", side.number) if side.number > 1 else sign
        place = f"translate({_BACKS[facing or Facing.NORTH]}) scale(.5)"
        parts.append(f'<g transform="{place}"><circle class="hulk-pack" r="13.5"/>{sign}</g>')
    return f'<g class="hulk-trim" color="{side.detail}">{"".join(parts)}</g>'


def _badge(across: int, down: int, size: int, classes: str, sign: str) -> str:
    """In a corner, where it never hides the facing."""
    place = f"translate({across * 14} {down * 14}) scale({1 if size == 1 else 0.6})"
    disc = '<circle class="hulk-badge" r="7"/>'
    return f'<g class="{classes}" transform="{place}">{disc}{sign}</g>'
