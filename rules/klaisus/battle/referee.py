"""Geometry read from a real table: each fact is a question for the referee."""

from collections.abc import Mapping, Sequence

from rules.engine.questions import REFEREE, Number, Option, Topic
from rules.engine.words import gettext as _
from rules.klaisus import layout
from rules.klaisus.armies import Keyword
from rules.klaisus.battle.asking import Asker
from rules.klaisus.battle.checks import Act, options
from rules.klaisus.battle.geometry import Geometry, Group, screens
from rules.klaisus.battle.holding import holding
from rules.klaisus.battle.state import BattleUnit, Figure, MoveKind
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.muster import Side

NONE, ALL, SOME, HALF, SAME = "none", "all", "some", "half", "same"
LONGEST_CHARGE = 12
USUAL_CHARGE = 7


def geometry(act: Act) -> Geometry:
    """This battle's ``Geometry``: the referee's answers, or the map's measurements."""
    if not act.state.on_map:
        return RefereeGeometry(act)
    measured = MeasuredGeometry(act.state)
    return RefereeGeometry(act, measured) if act.state.by_hand else measured


class RefereeGeometry:
    """On a map, what is ``measured`` there is each question's likely answer."""

    def __init__(self, act: Act, measured: Geometry | None = None) -> None:
        self.act, self.ask, self.measured = act, Asker(act), measured

    def in_range(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        rapid = [group for group in groups if group.rapid]
        answers = [Option(ALL, _("All of them"))]
        if rapid:
            answers = [
                Option(ALL, _("All, beyond half range")),
                Option(HALF, _("All, with Rapid Fire at half range")),
            ]
        if sum(len(group.models) for group in groups) > 1:
            answers.append(Option(SOME, _("It varies: count them")))
        divided = self.ask.divide(
            f"range:{target.id}",
            _("Which models of %(unit)s have range and sight to %(target)s?")
            % {"unit": unit.name, "target": target.name},
            [*answers, Option(NONE, _("None of them"))],
            "shooting",
            ", ".join(dict.fromkeys(map(_reach, groups))),
            {
                NONE: [],
                ALL: list(groups),
                HALF: [g._replace(half_range=g in rapid) for g in groups],
            },
            self.measured.in_range(unit, target, groups) if self.measured else None,
        )
        if divided is not None:
            return divided
        found = []
        for group in groups:
            prompt = _("%(weapon)s: how many have range and sight?")
            able = self.ask.count("in-range", prompt, unit, group, "shooting", likely=True)[0]
            if group in rapid:
                prompt = _("%(weapon)s: how many are within half range?")
                near, able = self.ask.count("half-range", prompt, unit, able, "shooting")
                found.append(near._replace(half_range=True))
            found.append(able)
        return [group for group in found if group.models]

    def closer_than(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group], inches: float
    ) -> list[Group]:
        answers = [Option(NONE, _("No")), Option(ALL, _("Yes"))]
        if len({model.id for group in groups for model in group.models}) > 1:
            answers.append(Option(SOME, _("It varies: count them")))
        weapons = ", ".join(dict.fromkeys(group.weapon.name for group in groups))
        names = {
            "weapons": weapons,
            "target": target.name,
            "inches": layout.inches(round(inches * layout.INCH)),
        }
        divided = self.ask.divide(
            f"distance:{target.id}:{inches:g}",
            _("%(weapons)s: is %(target)s within %(inches)s?") % names,
            answers,
            "abilities",
            _("Measure from each firing model. It changes the roll."),
            {
                NONE: [group._replace(beyond=inches) for group in groups],
                ALL: [group._replace(within=inches) for group in groups],
            },
            self.measured.closer_than(unit, target, groups, inches) if self.measured else None,
        )
        if divided is not None:
            return divided
        found, prompt = [], _("%(weapon)s: how many are within %(inches)s?")
        prompt %= {"weapon": "%(weapon)s", "inches": names["inches"]}
        for group in groups:
            near, far = self.ask.count("near", prompt, unit, group, "abilities")
            found += [near._replace(within=inches), far._replace(beyond=inches)]
        return [group for group in found if group.models]

    def in_cover(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        answers = [Option(NONE, _("No cover")), Option(ALL, _("In cover"), _("+1 to armour saves"))]
        ryza = target.has(Keyword.INFANTRY)
        if ryza and len({model.id for group in groups for model in group.models}) > 1:
            answers.append(Option(SOME, _("Against some models only")))
        hint = _(
            "INFANTRY all within 1″ of a Ryza ruin has cover against each model that is closer "
            "to the ruin than to the unit."
        )
        divided = self.ask.divide(
            f"cover:{target.id}",
            _("Does %(target)s have cover?") % {"target": target.name},
            answers,
            "ryza-ruins" if ryza else "cover",
            hint if ryza else "",
            {key: [group._replace(cover=key == ALL) for group in groups] for key in (NONE, ALL)},
            self.measured.in_cover(unit, target, groups) if self.measured else None,
        )
        if divided is not None:
            return divided
        found = []
        for group in groups:
            prompt = _("%(weapon)s: how many are closer to the ruin than to the target?")
            screened, clear = self.ask.count("ryza", prompt, unit, group, "ryza-ruins")
            found += [screened._replace(cover=True), clear]
        return [group for group in found if group.models]

    def can_fight(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        answers = [Option(ALL, _("All of them"))]
        if len(unit.living) > 1:
            answers.append(Option(SOME, _("It varies: count them")))
        if len(unit.living) > 1 or self.measured:
            answers.append(Option(NONE, _("None of them")))
        divided = self.ask.divide(
            f"fighters:{target.id}",
            _("Which models of %(unit)s can fight %(target)s?")
            % {"unit": unit.name, "target": target.name},
            answers,
            "fight",
            _("After piling in: those within 1″ of the enemy, or of a squad-mate who is."),
            {NONE: [], ALL: list(groups)},
            self.measured.can_fight(unit, target, groups) if self.measured else None,
        )
        if divided is not None:
            return divided
        prompt = _("%(weapon)s: how many can fight?")
        found = [
            self.ask.count("fighting", prompt, unit, g, "fight", likely=True)[0] for g in groups
        ]
        return [group for group in found if group.models]

    def unscreened(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        if len(screens(self.act.state, unit, target)) == 1:
            return list(groups)
        answers = [Option("yes", _("Yes")), Option("no", _("No"))]
        if len({model.id for group in groups for model in group.models}) > 1:
            answers.append(Option(SOME, _("It varies: count them")))
        divided = self.ask.divide(
            f"is-closest:{target.id}",
            _("Is %(target)s the closest enemy that %(unit)s can see?")
            % {"unit": unit.name, "target": target.name},
            answers,
            "shooting",
            _("Judge each firing model."),
            {"yes": list(groups), "no": []},
            self.measured.unscreened(unit, target, groups) if self.measured else None,
        )
        if divided is not None:
            return divided
        prompt = _("%(weapon)s: for how many is it the closest visible enemy?")
        found = [
            self.ask.count("unscreened", prompt, unit, g, "shooting", likely=True)[0]
            for g in groups
        ]
        return [group for group in found if group.models]

    def closest_enemies(self, unit: BattleUnit, inches: int) -> list[BattleUnit]:
        state = self.act.state
        foes = () if self.measured else state.foes_of(unit)
        answers = options(foes or state.on_table(unit.side.other))
        likely = ""
        if self.measured:
            likely = _id(next(iter(self.measured.closest_enemies(unit, inches)), None))
        answer = self.ask.choose(
            "closest",
            _("Which is the closest enemy that %(unit)s can see within %(inches)s″?")
            % {"unit": unit.name, "inches": inches},
            answers if foes else [*answers, Option(NONE, _("None of them"))],
            "psychic",
            _("The psyker's player picks among equally close units."),
            likely,
        )
        return [] if answer == NONE else [state.units[answer]]

    def within(
        self, unit: BattleUnit, others: Sequence[BattleUnit], inches: int, *, likely: bool
    ) -> list[BattleUnit]:
        near = others if likely else self.act.state.foes_of(unit)
        if self.measured:
            near = self.measured.within(unit, others, inches, likely=likely)
        prompt = _("Which of these are within %(inches)s″ of %(unit)s?")
        return self.ask.pick(
            f"within:{inches}",
            prompt % {"inches": inches, "unit": unit.name},
            others,
            near,
            "psychic",
        )

    def near_an_enemy(self, units: Sequence[BattleUnit], inches: int) -> list[BattleUnit]:
        prompt = _("Which characters, within %(inches)s″ of an enemy, make a Heroic Intervention?")
        likely = self.measured.near_an_enemy(units, inches) if self.measured else ()
        return self.ask.pick("intervene", prompt % {"inches": inches}, units, likely, "charge")

    def engaged_after(
        self, unit: BattleUnit, kind: MoveKind, candidates: Sequence[BattleUnit]
    ) -> list[BattleUnit]:
        charge = kind is MoveKind.CHARGE
        if charge and len(candidates) == 1:
            return list(candidates)
        likely = candidates if charge else self.act.state.foes_of(unit)
        if kind is MoveKind.CONSOLIDATION and self._stays_engaged(unit, candidates):
            return list(likely)
        if kind is MoveKind.INTERVENTION:
            likely = likely or [foe for foe in candidates if foe.activity.charged][:1]
        if self.measured:
            likely = self.measured.engaged_after(unit, kind, candidates)
        return self.ask.pick(
            f"engaged:{unit.id}:{kind}",
            _("Which enemies are now within 1″ of %(unit)s?") % {"unit": unit.name},
            candidates,
            likely,
            "charge" if charge else "fight",
            at_least=int(charge and bool(likely)),
        )

    def _stays_engaged(self, unit: BattleUnit, candidates: Sequence[BattleUnit]) -> bool:
        """A consolidation seldom changes who fights whom: one tap spares a list of every enemy."""
        if self.measured or len(candidates) == 1:
            return False
        foes = ", ".join(foe.name for foe in self.act.state.foes_of(unit))
        answers = [Option(SAME, foes or _("None of them")), Option(SOME, _("Others: pick them"))]
        prompt = _("Which enemies are now within 1″ of %(unit)s?") % {"unit": unit.name}
        return self.ask.choose(f"consolidated:{unit.id}", prompt, answers, "fight") == SAME

    def charge_distance(self, unit: BattleUnit, targets: Sequence[BattleUnit]) -> int:
        likely = self.measured.charge_distance(unit, targets) if self.measured else USUAL_CHARGE
        bonus = holding(self.act.state, unit, enemy=targets[0]).total(Kind.CHARGE_MODIFIER)
        highest = LONGEST_CHARGE + max(0, bonus)
        return self.act.number(
            Number(
                key="charge-distance",
                player=REFEREE,
                prompt=_("How many inches must %(unit)s move to come within 1″ of a target?")
                % {"unit": unit.name},
                hint=_("Round up."),
                rule="charge",
                lowest=1,
                highest=max(highest, likely),
                likely=max(1, likely),
                topic=Topic.GEOMETRY,
            )
        )

    def spotted(self, ranges: Mapping[str, int]) -> BattleUnit | None:
        units = self.act.state.units
        label = _("%(unit)s, within %(inches)s″")
        answers = [
            Option(key, label % {"unit": units[key].name, "inches": inches})
            for key, inches in ranges.items()
        ]
        answer = self.ask.choose(
            "spotted",
            _("Is an Attacker's model this close to a sentry?"),
            [Option(NONE, _("Nobody is spotted")), *answers],
            "sentries",
            _("Measure as the Movement phase ends, before any charge. Sight does not matter."),
            _id(self.measured.spotted(ranges)) if self.measured else NONE,
        )
        return units.get(answer)

    def touching_cache(self, unit: BattleUnit, kind: MoveKind) -> Figure | None:
        state = self.act.state
        one_of_each = {(model.kind, model.wounds): model for model in reversed(unit.living)}
        likely = self.measured.touching_cache(unit, kind) if self.measured else None
        models = unit.living if self.measured else tuple(reversed(one_of_each.values()))
        answer = self.ask.choose(
            f"cache:{unit.id}:{kind}",
            _("Does a model of %(unit)s reach the Cache?") % {"unit": unit.name},
            [Option(NONE, _("No")), *(Option(m.id, state.model_name(m.id)) for m in models)],
            "carrying-the-cache",
            _("Whoever picks it up moves at most 9″ in this phase, all told."),
            _id(likely),
        )
        return None if answer == NONE else state.model(answer)

    def carrier_near_entry(self, inches: int) -> bool:
        prompt = _("Does the carrier end this move within %(inches)s″ of the entry point?")
        likely = self.measured is not None and self.measured.carrier_near_entry(inches)
        rule = self.act.state.scenario.value
        return self.ask.yes("near-entry", prompt % {"inches": inches}, rule, likely=likely)

    def carrier_near_exit(self, inches: int) -> bool:
        prompt = _("Does the carrier start this move within %(inches)s″ of the exit point?")
        likely = self.measured is not None and self.measured.carrier_near_exit(inches)
        rule = self.act.state.scenario.value
        return self.ask.yes("near-exit", prompt % {"inches": inches}, rule, likely=likely)

    def most_near_cache(self, inches: int) -> Side | None:
        sides = [side for side in Side if self.act.state.on_table(side)]
        likely = Side.ATTACKER if Side.ATTACKER in sides else None
        if self.measured:
            likely = self.measured.most_near_cache(inches)
        answer = self.ask.choose(
            "control",
            _("Who has more models within %(inches)s″ of the Cache?") % {"inches": inches},
            [*(Option(s.value, s.label) for s in sides), Option(NONE, _("Neither side"))],
            self.act.state.scenario.value,
            likely=likely.value if likely else NONE,
        )
        return None if answer == NONE else Side(answer)


def _reach(group: Group) -> str:
    text = _("%(weapon)s %(inches)s″, needs no sight") if group.blind else "%(weapon)s %(inches)s″"
    return text % {"weapon": group.weapon.name, "inches": group.weapon.range}


def _id(thing: BattleUnit | Figure | None) -> str:
    return thing.id if thing else NONE
