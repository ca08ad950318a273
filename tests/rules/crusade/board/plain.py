"""Sight worked out the slow way, with fractions, as a check on the fast way."""

from fractions import Fraction

HALF = Fraction(1, 2)


def barriers(layout):
    """Every unit of wall, rim and closed door, as its two ends."""
    plan = layout.plan
    runs = [(edge.x, edge.y, edge.upright) for edge in plan.walls]
    for door in set(plan.doors) - layout.open_doors:
        runs += [
            (door.x + n * (not door.upright), door.y + n * door.upright, door.upright)
            for n in (0, 1)
        ]
    for x in range(plan.width + 1):
        for y in range(plan.height + 1):
            for upright, other in ((True, (x - 1, y)), (False, (x, y - 1))):
                if (plan.ground((x, y)) == " ") != (plan.ground(other) == " "):
                    runs.append((x, y, upright))
    return [((x, y), (x, y + 1) if upright else (x + 1, y)) for x, y, upright in runs]


def outline(square):
    x, y = square
    corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
    return list(zip(corners, corners[1:] + corners[:1], strict=True))


def clear(segments, one, other):
    """Whether the line between two centres cuts no segment, and is pinched at no point."""
    (ax, ay), (bx, by) = one, other
    dx, dy = bx - ax, by - ay
    touched = {}
    for ends in segments:
        (px, py), (qx, _qy) = ends
        if (dx if px == qx else dy) == 0:
            continue
        along = (px - ax - HALF) / dx if px == qx else (py - ay - HALF) / dy
        if not 0 < along < 1:
            continue
        point = (ax + HALF + along * dx, ay + HALF + along * dy)
        if point in ends:
            fx, fy = ends[1 - ends.index(point)]
            touched.setdefault(point, set()).add(dx * (fy - point[1]) > dy * (fx - point[0]))
        elif min(ends) < point < max(ends):
            return False
    return all(len(sides) == 1 for sides in touched.values())


def visible(layout, viewer, occupied):
    walls = barriers(layout)
    return {
        square
        for square in layout.floor
        if clear(
            walls + [side for each in occupied - {viewer, square} for side in outline(each)],
            viewer,
            square,
        )
    }
