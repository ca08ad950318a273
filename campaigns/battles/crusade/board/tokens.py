"""Face-down tokens: laying blips, bringing on reinforcements, and looking under blips."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.battles.crusade.attacks import Toggle
from campaigns.battles.crusade.board.choice import link, read_square, written
from campaigns.battles.crusade.board.scene import Scene, name_of
from campaigns.battles.records import encode
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.board.commands import LayBlips, LookAtBlips, Reinforce, Token
from rules.crusade.battle.state import BattleState
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile
from rules.drawing import overlays, pieces


def lay_panel(state: BattleState, chosen: QueryDict) -> dict[str, Any] | None:
    scan = board.scan_due(state)
    if scan is None or None in state.board.unlaid:
        return None
    tokens, panel = _placing("lay", state.board.unlaid, lambda kind: scan.squares, chosen)
    panel["scene"].over += [pieces.blip(each.square, each.kind) for each in tokens]
    return panel | {
        "last_board": scan.last,
        "confirm": encode(LayBlips(tokens)),
        "confirm_label": _("Lay %(count)d") % {"count": len(tokens)} if tokens else _("Lay none"),
    }


def reinforce_panel(state: BattleState, chosen: QueryDict) -> dict[str, Any] | None:
    hand = state.board.reserves
    if None in hand:
        return None
    tokens, panel = _placing(
        "reinforce", hand, lambda kind: board.entry_squares(state, kind), chosen
    )
    panel["scene"].over += [
        pieces.figure(each.kind, each.square, None, classes="is-ghost") for each in tokens
    ]
    return panel | {
        "reinforcing": True,
        "owed": board.reinforcements_owed(state),
        "confirm": encode(Reinforce(tokens)) if tokens else "",
        "confirm_label": _("Bring on %(count)d") % {"count": len(tokens)},
    }


def _placing(
    name: str,
    hand: Sequence[Profile | None],
    squares_for: Callable[[Profile], Collection[Square]],
    chosen: QueryDict,
) -> tuple[tuple[Token, ...], dict[str, Any]]:
    """A tap puts a token of the chosen kind on a square, or takes back the one that is there."""
    left = Counter(kind for kind in hand if kind)
    kinds = {kind.code: kind for kind in left}
    placed: dict[Square, Profile] = {}
    tapped = read_square(chosen.get("tap"))
    lifted = False
    for text in chosen.getlist("put")[: len(hand)]:
        word, _colon, place = text.partition(":")
        square = read_square(place)
        if square and square == tapped:
            lifted = True
        elif square and square not in placed and word in kinds and left[kinds[word]]:
            placed[square] = kinds[word]
            left[kinds[word]] -= 1

    def in_hand() -> Profile | None:
        wanted = kinds.get(chosen.get("kind", ""))
        return wanted if wanted and left[wanted] else next(iter(+left), None)

    missed = False
    if tapped and not lifted and (kind := in_hand()):
        missed = tapped not in squares_for(kind)
        if not missed:
            placed[tapped] = kind
            left[kind] -= 1
    kind = in_hand()
    put = [f"{each}:{written(square)}" for square, each in placed.items()]
    free = sorted(set(squares_for(kind)) - set(placed)) if kind else []
    scene = Scene(
        under=[overlays.shade("reach", free)],
        follow=tapped or (free[len(free) // 2] if free else None),
        tap=link(panel=name, kind=kind, put=put),
    )
    return tuple(Token(each, square) for square, each in placed.items()), {
        "scene": scene,
        "automatic": name,
        "missed": missed,
        "no_room": bool(kind) and not free,
        "hand": [
            Toggle(f"{each.label} ({count})", link(panel=name, kind=each, put=put), each is kind)
            for each, count in left.items()
            if count
        ],
    }


def scanner_panel(state: BattleState, chosen: QueryDict) -> dict[str, Any] | None:
    looks = state.board.looks
    unknown = [each for each in state.board.blips.values() if state.turn not in each.known_to]
    if not looks or not unknown:
        return None
    tapped = read_square(chosen.get("tap"))
    picked = [
        each.id
        for each in unknown
        if (each.id in chosen.getlist("blip")) != (each.square == tapped)
    ][:looks]
    return {
        "scene": Scene(
            picked, follow=tapped or unknown[0].square, tap=link(panel="scanner", blip=picked)
        ),
        "looks": looks,
        "blips": [
            Toggle(
                name_of(each),
                link(panel="scanner", blip=sorted({*picked} ^ {each.id})),
                each.id in picked,
            )
            for each in unknown
        ],
        "confirm": encode(LookAtBlips(tuple(picked))) if picked else "",
        "confirm_label": _("Look"),
    }
