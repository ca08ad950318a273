"""Hold Fast: up to three waves of three rounds, each from a new edge, against the survivors."""

from collections.abc import Iterator, Sequence

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.engine.words import gettext_noop, pgettext
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import Deploy, TryAgain
from rules.klaisus.battle.lasting import expire_after_attempt
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, Status
from rules.klaisus.battle.terms import Area
from rules.klaisus.layout import INCH, Circle, Edge, Layout
from rules.klaisus.missions import briefings
from rules.klaisus.missions.base import Mission
from rules.klaisus.missions.briefings import Briefing, Section
from rules.klaisus.missions.maps import Needs, point, ruins
from rules.klaisus.muster import Attempt, Muster, Scenario, Side, full_strength
from rules.klaisus.table import areas
from rules.klaisus.table.zones import edge_strip


class HoldFast(Mission):
    scenario = Scenario.HOLD_FAST
    number = 3
    decides = True
    stronger = Side.DEFENDER
    first_turn = Side.DEFENDER
    rounds: int = 3
    attempts = 3
    may_be_drawn = True
    control_within = 3
    defender_picks_edge = True
    edge_depth = 6
    needs = Needs(("cache",), ("attacker_zone",), edges=3)
    layout = Layout(
        cache=point(30, 37),
        attacker_zone=Circle(point(30, 37), 9 * INCH),
        defender_edges=(Edge.WEST, Edge.NORTH, Edge.EAST),
        ruins=ruins((24, 32, 12, 10), (12, 10, 6, 5), (41, 9, 7, 5), (9, 21, 5, 6), (46, 20, 5, 6)),
    )
    summary = (
        gettext_noop(
            "The higher PL is the Defender, who goes first and has up to three attempts of 3 "
            "rounds each."
        ),
        gettext_noop(
            "The Attacker deploys in their zone. The Defender then picks one of three edges, and "
            "deploys the whole army wholly within 6″ of it."
        ),
        gettext_noop(
            "At the end of each turn, the army with more models within 3″ of the Cache controls "
            "it. The Defender wins by taking control. The Attacker wins the attempt by having "
            "control when the Defender's third turn ends. Anything else is a draw."
        ),
        gettext_noop(
            "A Defender who has not won may try again, from an edge not yet used. Both sides "
            "deploy afresh: the Defender at full strength, the Attacker with only the survivors, "
            "including those that fled."
        ),
    )
    rulings = (
        gettext_noop(
            "With equal numbers, nobody controls the Cache. If nobody does after the Defender's "
            "third turn, the Attacker's third turn is played, and the attempt is drawn unless the "
            "Defender then controls it."
        ),
        gettext_noop(
            "The last attempt played gives the mission's result. An Attacker's win stands once the "
            "Defender declines to try again, or has no attempt left."
        ),
        gettext_noop("Survivors come back with all their wounds restored."),
        gettext_noop(
            "A Defender who concedes loses only that attempt. An Attacker who concedes loses the "
            "mission."
        ),
    )

    @property
    def name(self) -> str:
        return pgettext("Klaisus mission", "Hold Fast")

    def briefing(self) -> Briefing:
        control = _(
            "At the end of each turn, the army with more models within 3″ of the Cache controls "
            "it. With equal numbers, nobody does."
        )
        attempts = (
            _(
                "A Defender who has not won may try again from an edge not yet used, up to three "
                "attempts in all. The last attempt played gives the mission's result."
            ),
            _(
                "Both sides deploy afresh: the Defender at full strength, the Attacker with only "
                "the survivors, at full wounds. Models that fled count as survivors."
            ),
        )
        return Briefing(
            story=_(
                "There is nowhere left to run. The raiders have the Cache, four broken walls, "
                "and three assaults to live through."
            ),
            roles=briefings.roles(self.stronger),
            set_up=(
                _(
                    "The Attacker deploys in the Attacker's zone. The Defender then picks one of "
                    "the three marked edges, and deploys every unit wholly within 6″ of it."
                ),
            ),
            first_turn=briefings.first_turn(self.first_turn),
            reserves=(),
            length=_("Each attempt lasts 3 rounds."),
            victory=(
                _("Attacker: control the Cache at the end of the Defender's third turn."),
                _("Defender: take control of the Cache."),
                _("If neither happens by the end of round 3, the attempt is a draw."),
            ),
            special_rules=(
                Section(_("Controlling the Cache"), (control,)),
                Section(_("Three attempts"), attempts),
                briefings.ruins(),
            ),
        )

    def reaches(self, layout: Layout) -> Iterator[tuple[Circle, str]]:
        if layout.cache:
            words = _("Models within 3″ of the Cache count for control.")
            yield Circle(layout.cache, self.control_within * INCH), words

    def map_faults(self, layout: Layout) -> Iterator[str]:
        text = _("The Attacker's zone overlaps the 6″ where the Defender deploys: %(edge)s.")
        for edge in layout.defender_edges:
            strip = edge_strip(layout, edge, self.edge_depth * INCH)
            if layout.attacker_zone and areas.overlap(layout.attacker_zone, strip):
                yield text % {"edge": edge.label.lower()}

    def deploy(self, act: Act, command: Deploy) -> None:
        unused = self._unused_edges(act.state)
        edge = command.edge or Edge(
            act.choose(
                Choice(
                    key="edge",
                    player=Side.DEFENDER.value,
                    prompt=_("From which edge does the Defender attack?"),
                    hint=_("The whole army sets up wholly within 6″ of it."),
                    rule=self.entry,
                    options=tuple(Option(e.value, e.label) for e in unused),
                    likely=unused[0].value,
                )
            )
        )
        if edge not in unused:
            reason = _("The Defender must come from one of its edges that it has not yet used.")
            act.refuse("edge", reason, self.entry)
        act.emit(ev.Deployed(edge=edge))

    def deployment_area(self, state: BattleState, side: Side) -> Area:
        if side is Side.DEFENDER and state.edge:
            return Area(edges=(state.edge,), depth=self.edge_depth * INCH)
        return super().deployment_area(state, side)

    def turn_ends(self, act: Act) -> None:
        control = geometry(act).most_near_cache(self.control_within)
        act.emit(ev.ControlJudged(control))
        if control is Side.DEFENDER:
            self.end(act, control, ev.Ending.CAPTURED)
        if control and (act.state.round, act.state.side) == (self.rounds, Side.DEFENDER):
            self.end(act, control, ev.Ending.HELD)

    def try_again(self, act: Act, command: TryAgain) -> None:
        if not command.again:
            act.emit(ev.AttemptDeclined())
            return
        expire_after_attempt(act)
        restored = {
            model.id: unit.profile(model).wounds
            for unit in act.state.units.values()
            for model in unit.models
            if unit.side is Side.DEFENDER or model.status is not Status.SLAIN
        }
        act.emit(ev.AttemptBegan(len(act.state.attempts) + 1, restored))

    def _unused_edges(self, state: BattleState) -> tuple[Edge, ...]:
        edges = state.layout.defender_edges or self.layout.defender_edges
        used = {attempt.edge for attempt in state.attempts}
        return tuple(edge for edge in edges if edge not in used) or edges

    def result_faults(self, muster: Muster, attempts: Sequence[Attempt]) -> Iterator[str]:
        if not 1 <= len(attempts) <= self.attempts:
            yield _("Hold Fast has one, two or three attempts.")
            return
        unused, alive = set(muster.layout.defender_edges), full_strength(muster.attacker.army)
        for number, attempt in enumerate(attempts, 1):
            named = {"number": number}
            if attempt.winner is Side.DEFENDER and number < len(attempts):
                yield _("The Defender won attempt %(number)s, so no other follows it.") % named
            if attempt.edge in unused:
                unused.remove(attempt.edge)
            elif attempt.edge is not None:
                text = _("Attempt %(number)s needs an edge that the Defender has not used yet.")
                yield text % named
            if attempt.survivors is None:
                continue
            if list(map(len, attempt.survivors)) != list(map(len, alive)):
                text = _("The survivors of attempt %(number)s are not of the Attacker's army.")
                yield text % named
                continue
            for unit, now, before in zip(
                muster.attacker.army.numbered_units, attempt.survivors, alive, strict=True
            ):
                if not all(0 <= left <= began for left, began in zip(now, before, strict=True)):
                    text = _("%(unit)s has more survivors in attempt %(number)s than began it.")
                    yield text % {"unit": unit.name, **named}
            alive = attempt.survivors

    def result_doubts(self, attempts: Sequence[Attempt]) -> Iterator[str]:
        for number, attempt in enumerate(attempts, 1):
            named = {"number": number}
            wiped_out = attempt.survivors is not None and not any(map(any, attempt.survivors))
            if wiped_out and attempt.winner is Side.ATTACKER:
                yield _("The Attacker won attempt %(number)s with no survivors.") % named
            elif wiped_out and number < len(attempts):
                text = _("The Attacker had no survivors after attempt %(number)s, yet played on.")
                yield text % named
            if attempt.winner is not Side.DEFENDER and attempt.ended_before(self.rounds):
                text = _("Attempt %(number)s ended before round 3 without the Cache being taken.")
                yield text % named
