"""The forms that a question of distance or sight takes, when it is put to the referee."""

from collections.abc import Mapping, Sequence

from rules.engine.questions import REFEREE, Choice, Number, Option, Pick, Topic
from rules.engine.words import gettext as _
from rules.klaisus.battle.checks import Act, ids, options
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import BattleUnit
from rules.klaisus.battle.weapons import weapon_name

MEASURED = "measured"


class Asker:
    def __init__(self, act: Act) -> None:
        self.act = act

    def divide(
        self,
        key: str,
        prompt: str,
        answers: Sequence[Option],
        rule: str,
        hint: str,
        meanings: Mapping[str, list[Group]],
        measured: list[Group] | None,
    ) -> list[Group] | None:
        """The groups that the chosen answer means. None when the referee would rather count."""
        likely = ""
        if measured is not None:
            same = (a.value for a in answers if meanings.get(a.value) == measured)
            likely = next(same, MEASURED)
            if likely == MEASURED:
                label = _("As measured on the map")
                answers = [Option(MEASURED, label, "; ".join(map(_sum_up, measured))), *answers]
                meanings = {**meanings, MEASURED: measured}
        return meanings.get(self.choose(key, prompt, answers, rule, hint, likely))

    def choose(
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

    def yes(self, key: str, prompt: str, rule: str, *, likely: bool = False) -> bool:
        answers = [Option("yes", _("Yes")), Option("no", _("No"))]
        return self.choose(key, prompt, answers, rule, likely="yes" if likely else "no") == "yes"

    def pick(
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

    def count(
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
        if group.weapon.range:
            hint += " · " + _("range %(inches)d″") % {"inches": group.weapon.range}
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


def _sum_up(group: Group) -> str:
    notes = [f"{len(group.models)} × {weapon_name(group.weapon.name)}"]
    if group.half_range:
        notes.append(_("at half range"))
    if group.cover:
        notes.append(_("against cover"))
    return ", ".join(notes)
