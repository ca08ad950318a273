"""Every fact that the rules need from the board, and the referee who reads them from a real one."""

from collections.abc import Callable, Sequence
from typing import Protocol

from rules.crusade.arcs import Arc
from rules.crusade.battle.aliens import bring_on, spare
from rules.crusade.battle.board.measured import Board
from rules.crusade.battle.board.positions import has_board
from rules.crusade.battle.checks import Act
from rules.crusade.battle.events import Arrival
from rules.crusade.battle.plans import rule_of
from rules.crusade.battle.state import Figure
from rules.crusade.board.plan import Square
from rules.crusade.content import effects as fx
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon
from rules.engine.questions import REFEREE, Choice, Number, Option, Pick, Topic
from rules.engine.words import gettext as _

YES, NO, BLIPS = "yes", "no", "blips"
_MOST_BLIPS = 11
"""A beam can run the length of a board."""

Figures = Sequence[Figure]


class Geometry(Protocol):
    def arc(self, target: Figure, attacker: Figure | Square | None, partners: Figures = ()) -> Arc:
        """Where an attack comes from: a figure, or a missile's square (None without a board).

        With partners in grouped fire, it is the best of their arcs for the target.
        """

    def targets(self, firer: Figure, figures: Figures, weapon: Weapon | None = None) -> Figures:
        """Those that it may be told to fire at."""

    def targets_past(self, firer: Figure, figures: Figures, victim: Figure) -> Figures:
        """Those that it could fire at if the victim were gone."""

    def in_reach(self, attacker: Figure, target: Figure, *, diagonally: bool) -> bool:
        """Whether it may be told to fight that figure."""

    def chained(self, firers: Figures, target: Figure) -> bool:
        """Whether they form one chain, and all see the target."""

    def clear_line(self, figure: Figure, other: Figure) -> bool:
        """Whether nothing stands between them, whichever way they face."""

    def seeing(self, figure: Figure, watchers: Figures) -> Figures:
        """Those that see it where it stands."""

    def steps_aside(self, figure: Figure) -> bool:
        """Move a figure that dodges by one square, if one is free."""

    def in_blast(self, centre: Square | None, figures: Figures) -> Figures:
        """Those beside the missile's square, and not shielded from it, with any blips revealed."""

    def on_beam(self, firer: Figure, target: Figure, figures: Figures) -> Figures: ...

    def in_own_claw(self, marines: Figures) -> Figures:
        """Those who stand in their squad's docking claw, without having docked."""


def geometry(act: Act) -> Geometry:
    if act.state.light:
        return LightReferee(act)
    return Board(act) if has_board(act.state) else Referee(act)


def arc_that_matters(
    act: Act,
    target: Figure,
    attacker: Figure | Square | None,
    outcome: Callable[[Arc | None], object],
    partners: Figures = (),
) -> Arc | None:
    """The arc of an attack, or None if its ``outcome`` is the same from every side."""
    if all(outcome(arc) == outcome(None) for arc in Arc):
        return None
    return geometry(act).arc(target, attacker, partners)


def figure_options(figures: Figures) -> tuple[Option, ...]:
    return tuple(Option(figure.id, figure.label) for figure in dict.fromkeys(figures))


class Referee:
    """Asks the referee. Whoever names a target vouches that it is in sight, or in reach."""

    def __init__(self, act: Act) -> None:
        self._act = act

    def arc(self, target: Figure, attacker: Figure | Square | None, partners: Figures = ()) -> Arc:
        name = attacker.label if isinstance(attacker, Figure) else None
        if name is None:
            prompt = _("From which side does the blast reach %(target)s?")
        elif partners:
            prompt = _("Of the sides that the group fires from, which is best for %(target)s?")
        else:
            prompt = _("From which side does %(attacker)s attack %(target)s?")
        question = Choice(
            key=f"arc:{target.id}",
            player=REFEREE,
            prompt=prompt % {"attacker": name, "target": target.label},
            hint=_("An exact diagonal counts as the better side for the target."),
            rule="facing",
            options=tuple(Option(arc.value, arc.label) for arc in Arc),
            likely=Arc.FRONT.value,
            topic=Topic.GEOMETRY,
        )
        return Arc(self._act.choose(question))

    def targets(self, firer: Figure, figures: Figures, weapon: Weapon | None = None) -> Figures:
        return figures

    def targets_past(self, firer: Figure, figures: Figures, victim: Figure) -> Figures:
        return figures

    def in_reach(self, attacker: Figure, target: Figure, *, diagonally: bool) -> bool:
        return True

    def chained(self, firers: Figures, target: Figure) -> bool:
        prompt = _("Does each firer stand next to another, in one chain, and see %(target)s?")
        return self._confirm("chain", prompt % {"target": target.label}, "grouped-fire")

    def clear_line(self, figure: Figure, other: Figure) -> bool:
        prompt = _("Is there a clear line from %(figure)s to %(other)s?")
        names = {"figure": figure.label, "other": other.label}
        return self._confirm(f"line:{figure.id}", prompt % names, "sight")

    def seeing(self, figure: Figure, watchers: Figures) -> Figures:
        prompt = _("Who is on watch and sees %(figure)s?") % {"figure": figure.label}
        return self._among(self._pick(f"seen:{figure.id}", prompt, "snap-fire", watchers))

    def next_to_spot(self, mover: Figure, watchers: Figures) -> Figures:
        if self._act.state.muster.options.snap_on_any_step:
            prompt = _("Who is next to see %(figure)s take a step?")
        else:
            prompt = _("Whose view does %(figure)s enter next?")
        picked = self._pick(
            f"spotted:{mover.id}",
            prompt % {"figure": mover.label},
            "snap-fire",
            watchers,
            hint=_("Choose several only if it happens on the same step, and none if nobody does."),
        )
        return self._among(picked)

    def moves_at_most(self, mover: Figure, squares: int) -> bool:
        prompt = _("Does %(figure)s move %(squares)d squares at most, and so still aim?")
        rule = rule_of(self._act.state, mover, fx.AimsAfterMoving)
        return self._confirm("short", prompt % {"figure": mover.label, "squares": squares}, rule)

    def steps_aside(self, figure: Figure) -> bool:
        prompt = _("Is there a free square next to %(figure)s?") % {"figure": figure.label}
        rule = rule_of(self._act.state, figure, fx.Dodges)
        return self._confirm(f"free-square:{figure.id}", prompt, rule)

    def in_blast(self, centre: Square | None, figures: Figures) -> Figures:
        prompt = _("Who stands next to the explosion's square, with no wall or door between?")
        return self._caught("blast", prompt, "missile-launcher", figures)

    def on_beam(self, firer: Figure, target: Figure, figures: Figures) -> Figures:
        prompt = _("Who else stands in the beam, up to the first wall or closed door?")
        return self._caught("beam", prompt, "plasma-gun", figures)

    def in_own_claw(self, marines: Figures) -> Figures:
        label = self._act.state.side_label
        question = Pick(
            key="in-claw",
            player=REFEREE,
            prompt=_("Who stands in his own docking claw?"),
            hint=_("They are safe. The others are left behind, and lost."),
            rule="mission-end",
            options=tuple(Option(each.id, each.label, label(each.side)) for each in marines),
            topic=Topic.GEOMETRY,
        )
        return self._among(self._act.pick(question))

    def has_secondary(self) -> bool:
        prompt = _("The briefing names no secondary mission. Is there one to announce?")
        return self._confirm("secondary", prompt, "scoring")

    def _caught(self, key: str, prompt: str, rule: str, figures: Figures) -> Figures:
        picked = self._pick(
            key,
            prompt,
            rule,
            figures,
            hint=_("Friends count too. Figures that this roll cannot affect are not listed."),
            more=(Option(BLIPS, _("One or more blips")),),
        )
        caught = list(self._among(picked))
        for kind in self._blips() if BLIPS in picked else ():
            if spare(self._act.state, kind):
                caught += bring_on(self._act, kind, Arrival.REVEALED)
        return caught

    def _blips(self) -> list[Profile]:
        how_many = Number(
            key="blips",
            player=REFEREE,
            prompt=_("How many blips are hit?"),
            rule="blips",
            lowest=1,
            highest=_MOST_BLIPS,
            likely=1,
            topic=Topic.GEOMETRY,
        )
        return [self._blip(number + 1) for number in range(self._act.number(how_many))]

    def _blip(self, number: int) -> Profile:
        content = self._act.state.muster.available
        question = Choice(
            key="blip",
            player=REFEREE,
            prompt=_("Turn over blip %(number)d. What is it?") % {"number": number},
            rule="blips",
            options=tuple(Option(kind.code, kind.label) for kind in content.token_kinds),
            likely=max(content.token_kinds, key=lambda kind: kind.in_box).code,
            topic=Topic.GEOMETRY,
        )
        return content.profile(self._act.choose(question))

    def _confirm(self, key: str, prompt: str, rule: str) -> bool:
        question = Choice(
            key=key,
            player=REFEREE,
            prompt=prompt,
            rule=rule,
            options=(Option(YES, _("Yes")), Option(NO, _("No"))),
            likely=YES,
            topic=Topic.GEOMETRY,
        )
        return self._act.choose(question) == YES

    def _pick(
        self,
        key: str,
        prompt: str,
        rule: str,
        figures: Figures,
        hint: str = "",
        more: tuple[Option, ...] = (),
    ) -> tuple[str, ...]:
        question = Pick(
            key=key,
            player=REFEREE,
            prompt=prompt,
            hint=hint,
            rule=rule,
            options=figure_options(figures) + more,
            topic=Topic.GEOMETRY,
        )
        return self._act.pick(question)

    def _among(self, picked: tuple[str, ...]) -> Figures:
        return [self._act.state.figures[each] for each in picked if each != BLIPS]


class LightReferee(Referee):
    """Asks less, and counts the aliens of a kind instead of naming them."""

    def chained(self, firers: Figures, target: Figure) -> bool:
        return True

    def _caught(self, key: str, prompt: str, rule: str, figures: Figures) -> Figures:
        hint = _("Friends count too, and a blip is turned over. Only those at risk are listed.")
        aliens_first = sorted(figures, key=lambda figure: not figure.alien)
        picked = self._among(self._pick(key, prompt, rule, aliens_first, hint=hint))
        return [each for figure in picked for each in [figure] * self._how_many(figure, rule)]

    def _how_many(self, figure: Figure, rule: str) -> int:
        question = Number(
            key=f"how-many:{figure.id}",
            player=REFEREE,
            prompt=_("%(kind)s: how many are caught, besides the target?") % {"kind": figure.label},
            rule=rule,
            lowest=1,
            highest=figure.kind.in_box if figure.several else 1,
            likely=1,
            topic=Topic.GEOMETRY,
        )
        return self._act.number(question)
