"""Death Run: carry the Cache the length of the table, with the Defender closing from the flanks."""

from collections.abc import Iterator

from rules.engine.questions import Choice, Option
from rules.engine.words import gettext as _
from rules.engine.words import gettext_noop, pgettext
from rules.klaisus.battle import reserves
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.commands import Deploy
from rules.klaisus.battle.dice import d6, throw
from rules.klaisus.battle.events import CacheTaken, Deployed, EdgeRolled, Ending
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.terms import Area
from rules.klaisus.layout import INCH, Circle, Edge, Layout, Point
from rules.klaisus.missions import briefings
from rules.klaisus.missions.base import Mission
from rules.klaisus.missions.briefings import Briefing
from rules.klaisus.missions.maps import Needs, area, point, ruins
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.table import areas

AWAY_WITHIN = 9


class DeathRun(Mission):
    scenario = Scenario.DEATH_RUN
    number = 2
    stronger = Side.DEFENDER
    cache_is_carried = True
    starts_in_reserve = (Side.DEFENDER,)
    defender_wins_on_time = True
    escort_leads = True
    edge_depth = reserves.FROM_THE_EDGE
    edge_rolls = ((1, 3), (4, 6))
    needs = Needs(("exit",), ("attacker_zone",), edges=2)
    layout = Layout(
        attacker_zone=area(0, 14, 26, 16),
        exit=point(60, 22),
        defender_edges=(Edge.NORTH, Edge.SOUTH),
        ruins=ruins((22, 11, 6, 5), (40, 11, 7, 5), (31, 20, 6, 4), (23, 28, 7, 5), (41, 28, 6, 5)),
    )
    summary = (
        gettext_noop(
            "The higher PL is the Defender. The Attacker goes first, and the battle has a random "
            "length."
        ),
        gettext_noop(
            "The Attacker deploys in their zone, with one INFANTRY model carrying the Cache. The "
            "Defender starts in Reserve."
        ),
        gettext_noop(
            "As each of their turns starts, the Defender rolls a D6 for that turn's entry edge: "
            "one edge on a 1 to 3, the other on a 4 to 6. At the end of the Movement phase, any "
            "units may arrive wholly within 9″ of it and more than 9″ from every enemy."
        ),
        gettext_noop(
            "The Attacker wins when the carrier starts any move within 9″ of the exit point. The "
            "Defender wins if the battle ends first."
        ),
    )

    @property
    def name(self) -> str:
        return pgettext("Klaisus mission", "Death Run")

    def briefing(self) -> Briefing:
        return Briefing(
            story=_(
                "The Cache is stolen and the hunt is on. "
                "One corridor is still open, and it is closing from both sides."
            ),
            roles=briefings.roles(self.stronger),
            set_up=(
                _(
                    "The Attacker deploys in the Attacker's zone and gives the Cache to one "
                    "INFANTRY model. The Defender's whole army starts in Reserve."
                ),
            ),
            first_turn=briefings.first_turn(self.first_turn),
            reserves=(
                _(
                    "Defender: roll a D6 as each of your turns starts, to find that turn's edge on "
                    "the map. At the end of your Movement phase, bring on any units wholly within "
                    "9″ of it and more than 9″ from every enemy."
                ),
            ),
            length=briefings.length(self.rounds),
            victory=(
                _(
                    "Attacker: the carrier of the Cache starts any move within 9″ of the exit "
                    "point."
                ),
                _("Defender: the battle ends before that."),
            ),
            special_rules=(briefings.carrying(), briefings.ruins()),
        )

    def reaches(self, layout: Layout) -> Iterator[tuple[Circle, str]]:
        if layout.exit:
            words = _("The carrier escapes within 9″ of the exit.")
            yield Circle(layout.exit, AWAY_WITHIN * INCH), words

    def map_faults(self, layout: Layout) -> Iterator[str]:
        zone = layout.attacker_zone
        if zone and layout.exit and areas.within(zone, layout.exit, AWAY_WITHIN * INCH):
            yield _(
                "The Attacker's zone is within 9″ of the exit, so the carrier would win at once."
            )

    def way_out(self, layout: Layout) -> Point | None:
        return layout.exit

    def wins_by_moving(self, state: BattleState) -> bool:
        return MeasuredGeometry(state).carrier_near_exit(AWAY_WITHIN)

    def deploy(self, act: Act, command: Deploy) -> None:
        act.emit(Deployed(ids(act.state.units_of(Side.DEFENDER))))
        able = act.state.possible_carriers()
        if not able:
            return
        carrier = command.carrier or _ask_carrier(act, able, self.entry)
        if not any(carrier in ids(unit.living) for unit in able):
            act.impossible(
                "carrier",
                _("Only an Attacker's INFANTRY model on the table can carry the Cache."),
                "carrying-the-cache",
            )
        act.emit(CacheTaken(carrier))

    def turn_begins(self, act: Act) -> None:
        if act.state.side is Side.DEFENDER and act.state.reserves(Side.DEFENDER):
            edges = act.state.layout.defender_edges or self.layout.defender_edges
            goal = _("%(low)s on 1 to 3, %(high)s on 4 to 6.")
            goal %= {"low": edges[0].label, "high": edges[-1].label}
            hint = _("All the Defender's units that arrive this turn come on from that edge.")
            roll = d6(Side.DEFENDER, "edge", _("Entry edge"), self.entry, goal=goal, hint=hint)
            (face,) = throw(act, roll, lambda faces: False)
            act.emit(EdgeRolled(face, edges[0] if face <= 3 else edges[-1]))

    def arrivals(self, act: Act) -> list[BattleUnit]:
        if act.state.side is Side.ATTACKER or act.state.edge is None:
            return []
        where = _("%(edge)s edge: set them up wholly within 9″ of it, over 9″ from every enemy.")
        return reserves.called(act, where % {"edge": act.state.edge.label})

    def arrival_area(self, state: BattleState, side: Side) -> Area:
        return Area(
            edges=(state.edge,) if state.edge else (),
            depth=self.edge_depth * INCH,
            clear=reserves.FROM_THE_ENEMY * INCH,
        )

    def escape_terms(self) -> str:
        text = _("The carrier starts a move within %(inches)s″ of the exit point")
        return text % {"inches": AWAY_WITHIN}

    def carrier_starts_move(self, act: Act) -> None:
        if geometry(act).carrier_near_exit(AWAY_WITHIN):
            self.end(act, Side.ATTACKER, Ending.ESCAPED)


def _ask_carrier(act: Act, units: tuple[BattleUnit, ...], rule: str) -> str:
    answers = tuple(
        Option(model.id, unit.profile(model).name, unit.name)
        for unit in units
        for model in {model.kind: model for model in unit.living}.values()
    )
    return act.choose(
        Choice(
            key="carrier",
            player=Side.ATTACKER.value,
            prompt=_("Which model carries the Cache?"),
            rule=rule,
            options=answers,
            likely=answers[0].value,
        )
    )
