"""On a map: how a rule asks where models go, and how a screen previews an answer.

A placement that breaks a rule is followed by a question to the referee, never by a refusal, so
the dice rolled before it stand.
"""

from rules.engine.questions import REFEREE, Choice, Option, Place, Source, Topic, Value
from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, on_the_map
from rules.klaisus.battle.events import Placed
from rules.klaisus.battle.faults import find_faults, rule_of
from rules.klaisus.battle.state import BattleState, MoveKind
from rules.klaisus.battle.suggestions import formation, usual_formation
from rules.klaisus.battle.terms import SET_UPS, Fault, Places, Terms, units_in
from rules.klaisus.layout import INCH, Point
from rules.klaisus.muster import Side

AGAIN, ALLOW, STAY = "again", "allow", "stay"


def terms_of(question: Place) -> Terms:
    if not isinstance(question.terms, Terms):
        raise TypeError(f"{question.key} is not a question of this game")
    return question.terms


def places_of(question: Place, value: Value) -> dict[str, Point]:
    points = (Point(int(x), int(y)) for x, y in zip(value[::2], value[1::2], strict=True))
    return dict(zip(question.pieces, points, strict=True))


def value_of(question: Place, places: Places) -> tuple[int, ...]:
    return _flat(question.pieces, places)


def suggest(
    state: BattleState,
    question: Place,
    towards: Point,
    unit: str | None = None,
    places: Places | None = None,
) -> dict[str, Point]:
    """Every piece's place once one unit (by default the first) has gone towards that point.

    ``places`` is the draft so far, by default the likely answer.
    """
    terms = terms_of(question)
    draft = {**places_of(question, question.likely), **(places or {})}
    mover = state.units[unit] if unit else units_in(state, terms)[0]
    return draft | formation(state, terms, mover, towards, draft)


def faults(state: BattleState, question: Place, places: Places) -> list[Fault]:
    return find_faults(state, terms_of(question), places)


def question_for(
    state: BattleState, terms: Terms, side: Side, likely: Places, hint: str = ""
) -> Place:
    units = units_in(state, terms)
    return Place(
        key=f"place:{terms.kind}:{side}:{units[0].id}",
        player=side.value,
        prompt=_prompt(terms.kind)
        % {
            "unit": units[0].name,
            "player": state.players[side].label,
            "inches": max(terms.reach.values(), default=0) // INCH,
        },
        hint=hint,
        rule=rule_of(state, terms.kind),
        pieces=terms.models,
        likely=_flat(terms.models, likely),
        terms=terms,
    )


def ask_places(
    act: Act, terms: Terms, side: Side, *, automatic: bool = False, hint: str = ""
) -> Placed | None:
    """The event for the caller to emit. None if the move is given up."""
    state = act.state
    usual = usual_formation(state, terms)
    unavoidable = find_faults(state, terms, usual)
    stuck = bool(unavoidable)
    if automatic and not stuck:
        return Placed(usual)
    if stuck:
        hint = _("The app finds no legal placement. Try your own, or confirm to see the choices.")
    while True:
        question = question_for(state, terms, side, usual, hint)
        places = places_of(question, act.place(question))
        found = unavoidable if places == usual else find_faults(state, terms, places)
        if not found:
            return Placed(places)
        if act.answers[-1].source is Source.APP and not (
            stuck and terms.kind is MoveKind.DEPLOYMENT
        ):
            # The app asks nobody to allow its own placement, and trying again would change nothing.
            return None if stuck else Placed(usual)
        if not on_the_map(state, places.values()):
            hint = _("That point is not on the table.")
            continue
        verdict = _judge(act, terms, found, stuck=stuck)
        if verdict != AGAIN:
            return Placed(places, allowed=True) if verdict == ALLOW else None
        hint = " ".join(fault.reason for fault in found)


def _judge(act: Act, terms: Terms, found: list[Fault], *, stuck: bool) -> str:
    """``stuck`` says that the app itself finds no legal placement."""
    answers = [Option(AGAIN, _("Place them again")), Option(ALLOW, _("Allow it"))]
    if terms.kind is MoveKind.ARRIVAL:
        answers.append(Option(STAY, _("Stay in Reserve")))
    elif terms.kind is MoveKind.CHARGE:
        answers.append(Option(STAY, _("The charge fails")))
    elif terms.kind not in SET_UPS:
        answers.append(Option(STAY, _("Do not move")))
    return act.choose(
        Choice(
            key=f"misplaced:{terms.kind}",
            player=REFEREE,
            prompt=_("That placement breaks a rule."),
            hint=" ".join(fault.reason for fault in found),
            rule=found[0].rule,
            options=tuple(answers),
            likely=answers[-1].value if stuck else AGAIN,
            topic=Topic.GEOMETRY,
        )
    )


def _flat(models: tuple[str, ...], places: Places) -> tuple[int, ...]:
    return tuple(figure for model in models for figure in (places[model].x, places[model].y))


def _prompt(kind: MoveKind) -> str:
    return {
        MoveKind.DEPLOYMENT: _("%(player)s: set up your models"),
        MoveKind.ARRIVAL: _("Set up %(unit)s"),
        MoveKind.RETURN: _("Set up the models that return to %(unit)s"),
        MoveKind.PATROL: _("%(player)s: move the sentries whose roll-off you won"),
        MoveKind.CHARGE: _("Charge with %(unit)s, up to %(inches)s″"),
        MoveKind.INTERVENTION: _("Heroic Intervention: %(unit)s may move up to %(inches)s″"),
        MoveKind.PILE_IN: _("Pile in with %(unit)s, up to %(inches)s″"),
        MoveKind.CONSOLIDATION: _("Consolidate with %(unit)s, up to %(inches)s″"),
    }.get(kind, _("Move %(unit)s up to %(inches)s″"))
