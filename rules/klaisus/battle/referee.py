"""Geometry read from a real table: each fact is a question for the referee."""

from collections.abc import Mapping, Sequence

from rules.engine.questions import REFEREE, Choice, Number, Option, Pick, Topic
from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword, WeaponType
from rules.klaisus.battle.checks import Act, ids, options
from rules.klaisus.battle.geometry import Geometry, Group
from rules.klaisus.battle.state import BattleUnit, Figure, MoveKind
from rules.klaisus.battle.weapons import weapon_name
from rules.klaisus.muster import Side

NONE, ALL, SOME, HALF = "none", "all", "some", "half"
LONGEST_CHARGE = 12
USUAL_CHARGE = 7


def geometry(act: Act) -> Geometry:
    """Whoever measures in this battle."""
    return RefereeGeometry(act)


class RefereeGeometry:
    def __init__(self, act: Act) -> None:
        self.act = act

    def in_range(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        rapid = [group for group in groups if group.weapon.type is WeaponType.RAPID_FIRE]
        answers = [Option(ALL, _("All of them"))]
        if rapid:
            answers = [
                Option(ALL, _("All, beyond half range")),
                Option(HALF, _("All, with Rapid Fire at half range")),
            ]
        if sum(len(group.models) for group in groups) > 1:
            answers.append(Option(SOME, _("It varies: count them")))
        answer = self._choose(
            f"range:{target.id}",
            _("Which models of %(unit)s have range and sight to %(target)s?")
            % {"unit": unit.name, "target": target.name},
            [*answers, Option(NONE, _("None of them"))],
            "shooting",
            ", ".join(dict.fromkeys(f'{g.weapon.name} {g.weapon.range}"' for g in groups)),
        )
        if answer == NONE:
            return []
        if answer != SOME:
            return [g._replace(half_range=answer == HALF and g in rapid) for g in groups]
        found = []
        for group in groups:
            prompt = _("%(weapon)s: how many have range and sight?")
            able = self._count("in-range", prompt, unit, group, "shooting", likely=True)[0]
            if group in rapid:
                prompt = _("%(weapon)s: how many are within half range?")
                near, able = self._count("half-range", prompt, unit, able, "shooting")
                found.append(near._replace(half_range=True))
            found.append(able)
        return [group for group in found if group.models]

    def in_cover(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        answers = [Option(NONE, _("No cover")), Option(ALL, _("In cover"))]
        ryza = target.has(Keyword.INFANTRY)
        if ryza and len({model.id for group in groups for model in group.models}) > 1:
            answers.append(Option(SOME, _("Against some models only")))
        hint = _(
            'INFANTRY all within 1" of a Ryza ruin has cover against each model that is closer '
            "to the ruin than to the unit."
        )
        answer = self._choose(
            f"cover:{target.id}",
            _("Does %(target)s have cover?") % {"target": target.name},
            answers,
            "ryza-ruins" if ryza else "cover",
            hint if ryza else "",
        )
        if answer != SOME:
            return [group._replace(cover=answer == ALL) for group in groups]
        found = []
        for group in groups:
            prompt = _("%(weapon)s: how many are closer to the ruin than to the target?")
            screened, clear = self._count("ryza", prompt, unit, group, "ryza-ruins")
            found += [screened._replace(cover=True), clear]
        return [group for group in found if group.models]

    def can_fight(
        self, unit: BattleUnit, target: BattleUnit, groups: Sequence[Group]
    ) -> list[Group]:
        answers = [Option(ALL, _("All of them"))]
        if len(unit.living) > 1:
            answers += [Option(SOME, _("It varies: count them")), Option(NONE, _("None of them"))]
        answer = self._choose(
            f"fighters:{target.id}",
            _("Which models of %(unit)s can fight %(target)s?")
            % {"unit": unit.name, "target": target.name},
            answers,
            "fight",
            _('After piling in: those within 1" of the enemy, or of a squad-mate who is.'),
        )
        if answer != SOME:
            return list(groups) if answer == ALL else []
        prompt = _("%(weapon)s: how many can fight?")
        found = [self._count("fighting", prompt, unit, g, "fight", likely=True)[0] for g in groups]
        return [group for group in found if group.models]

    def is_closest(self, unit: BattleUnit, target: BattleUnit) -> bool:
        if len(self.act.state.on_table(target.side)) == 1:
            return True
        prompt = _("Is %(target)s the closest enemy that %(unit)s can see?")
        names = {"unit": unit.name, "target": target.name}
        return self._yes(f"is-closest:{target.id}", prompt % names, "shooting", likely=True)

    def closest_enemy(self, unit: BattleUnit, inches: int) -> BattleUnit | None:
        state = self.act.state
        foes = state.foes_of(unit)
        answers = options(foes or state.on_table(unit.side.other))
        answer = self._choose(
            "closest",
            _('Which is the closest enemy that %(unit)s can see within %(inches)s"?')
            % {"unit": unit.name, "inches": inches},
            answers if foes else [*answers, Option(NONE, _("None of them"))],
            "psychic",
        )
        return state.units.get(answer)

    def within(
        self, unit: BattleUnit, others: Sequence[BattleUnit], inches: int, *, likely: bool
    ) -> list[BattleUnit]:
        prompt = _('Which of these are within %(inches)s" of %(unit)s?')
        return self._pick(
            f"within:{inches}",
            prompt % {"inches": inches, "unit": unit.name},
            others,
            others if likely else self.act.state.foes_of(unit),
            "psychic",
        )

    def near_an_enemy(self, units: Sequence[BattleUnit], inches: int) -> list[BattleUnit]:
        prompt = _('Which characters, within %(inches)s" of an enemy, make a Heroic Intervention?')
        return self._pick("intervene", prompt % {"inches": inches}, units, (), "charge")

    def engaged_after(
        self, unit: BattleUnit, kind: MoveKind, candidates: Sequence[BattleUnit]
    ) -> list[BattleUnit]:
        charge = kind is MoveKind.CHARGE
        if charge and len(candidates) == 1:
            return list(candidates)
        likely = candidates if charge else self.act.state.foes_of(unit)
        if kind is MoveKind.INTERVENTION:
            likely = likely or [foe for foe in candidates if foe.activity.charged][:1]
        return self._pick(
            f"engaged:{unit.id}:{kind}",
            _('Which enemies are now within 1" of %(unit)s?') % {"unit": unit.name},
            candidates,
            likely,
            "charge" if charge else "fight",
            at_least=int(charge),
        )

    def charge_distance(self, unit: BattleUnit, targets: Sequence[BattleUnit]) -> int:
        return self.act.number(
            Number(
                key="charge-distance",
                player=REFEREE,
                prompt=_('How many inches must %(unit)s move to come within 1" of a target?')
                % {"unit": unit.name},
                hint=_("Round up."),
                rule="charge",
                lowest=1,
                highest=LONGEST_CHARGE + max(0, unit.modifiers.charge),
                likely=USUAL_CHARGE,
                topic=Topic.GEOMETRY,
            )
        )

    def spotted(self, ranges: Mapping[str, int]) -> BattleUnit | None:
        units = self.act.state.units
        label = _('%(unit)s, within %(inches)s"')
        answers = [
            Option(key, label % {"unit": units[key].name, "inches": inches})
            for key, inches in ranges.items()
        ]
        answer = self._choose(
            "spotted",
            _("Is an Attacker's model this close to a sentry?"),
            [Option(NONE, _("Nobody is spotted")), *answers],
            "sentries",
            _("It counts even if the sentry cannot see it."),
        )
        return units.get(answer)

    def touching_cache(self, unit: BattleUnit, kind: MoveKind) -> Figure | None:
        state = self.act.state
        one_of_each = {(model.kind, model.wounds): model for model in reversed(unit.living)}
        answer = self._choose(
            f"cache:{unit.id}:{kind}",
            _("Does a model of %(unit)s reach the Cache?") % {"unit": unit.name},
            [
                Option(NONE, _("No")),
                *(Option(m.id, state.model_name(m.id)) for m in reversed(one_of_each.values())),
            ],
            "carrying-the-cache",
            _('Whoever picks it up moves at most 9" in this phase, all told.'),
        )
        return None if answer == NONE else state.model(answer)

    def carrier_near_entry(self, inches: int) -> bool:
        prompt = _('Does the carrier end this move within %(inches)s" of the entry point?')
        return self._yes("near-entry", prompt % {"inches": inches}, "the-cache")

    def carrier_near_exit(self, inches: int) -> bool:
        prompt = _('Does the carrier start this move within %(inches)s" of the exit point?')
        return self._yes("near-exit", prompt % {"inches": inches}, "death-run")

    def most_near_cache(self, inches: int) -> Side | None:
        sides = [side for side in Side if self.act.state.on_table(side)]
        answer = self._choose(
            "control",
            _('Who has more models within %(inches)s" of the Cache?') % {"inches": inches},
            [*(Option(s.value, s.label) for s in sides), Option(NONE, _("Neither side"))],
            "hold-fast",
            likely=sides[0].value if Side.ATTACKER in sides else NONE,
        )
        return None if answer == NONE else Side(answer)

    def _choose(
        self,
        key: str,
        prompt: str,
        answers: Sequence[Option],
        rule: str,
        hint: str = "",
        likely: str = "",
    ) -> str:
        return self.act.choose(
            Choice(
                key=key,
                player=REFEREE,
                prompt=prompt,
                hint=hint,
                rule=rule,
                options=tuple(answers),
                likely=likely or answers[0].value,
                topic=Topic.GEOMETRY,
            )
        )

    def _yes(self, key: str, prompt: str, rule: str, *, likely: bool = False) -> bool:
        answers = [Option("yes", _("Yes")), Option("no", _("No"))]
        return self._choose(key, prompt, answers, rule, likely="yes" if likely else "no") == "yes"

    def _pick(
        self,
        key: str,
        prompt: str,
        units: Sequence[BattleUnit],
        likely: Sequence[BattleUnit],
        rule: str,
        at_least: int = 0,
    ) -> list[BattleUnit]:
        picked = self.act.pick(
            Pick(
                key=key,
                player=REFEREE,
                prompt=prompt,
                rule=rule,
                options=options(units),
                likely=tuple(key for key in ids(likely) if key in ids(units)),
                at_least=at_least,
                topic=Topic.GEOMETRY,
            )
        )
        return [unit for unit in units if unit.id in picked]

    def _count(
        self,
        key: str,
        prompt: str,
        unit: BattleUnit,
        group: Group,
        rule: str,
        *,
        likely: bool = False,
    ) -> tuple[Group, Group]:
        """The models of which the prompt is true, and the others."""
        if not group.models:
            return group, group
        hint = unit.profile(group.models[0]).name
        if group.half_range:
            hint = _("%(model)s, at half range") % {"model": hint}
        count = self.act.number(
            Number(
                key=f"{key}:{group.models[0].id}",
                player=REFEREE,
                prompt=prompt % {"weapon": weapon_name(group.weapon.name)},
                hint=hint,
                rule=rule,
                lowest=0,
                highest=len(group.models),
                likely=len(group.models) if likely else 0,
                topic=Topic.GEOMETRY,
            )
        )
        return group.split(count)
