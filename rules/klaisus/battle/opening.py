"""A battle's first state, made from its muster."""

from msgspec.structs import replace

from rules.klaisus.armies import Unit, namesake_numbers
from rules.klaisus.battle.state import BattleState, BattleUnit, CarryOver, Figure, Player
from rules.klaisus.missions import mission
from rules.klaisus.muster import Muster, Side


def begin(muster: Muster, *, light: bool = False) -> BattleState:
    """The battle before deployment. Its first command is ``Deploy``."""
    units = [unit for side in Side for unit in _army(side, muster.force(side).army.units)]
    quiet = mission(muster).sentries
    if quiet and muster.defender.army.sentries:
        units += _sentries(muster.defender.army.sentries)
    return BattleState(
        scenario=muster.scenario,
        title=muster.title,
        own=muster.own,
        layout=muster.layout,
        players={
            side: Player(
                name=muster.force(side).player,
                stand_in=muster.force(side).stand_in,
                army=muster.force(side).army.name,
                abilities=muster.force(side).army.abilities,
                reroll=CarryOver.KEY_ROLLS if muster.force(side).reroll else CarryOver.NONE,
                stratagems=muster.force(side).army.stratagems,
            )
            for side in Side
        },
        units={unit.id: unit for unit in units},
        quiet=quiet,
        on_map=muster.on_map,
        light=light,
        late_arrivals=muster.late_arrivals or muster.own is not None,
    )


def _army(side: Side, sheets: tuple[Unit, ...]) -> list[BattleUnit]:
    numbers = namesake_numbers(sheets)
    return [
        BattleUnit(
            id=f"{side.value[0]}{place}",
            side=side,
            sheet=sheet,
            models=_figures(f"{side.value[0]}{place}", sheet),
            number=numbers[place - 1],
        )
        for place, sheet in enumerate(sheets, 1)
    ]


def _sentries(sheet: Unit) -> list[BattleUnit]:
    alone = [
        replace(sheet, models=(replace(model, count=1),))
        for model in sheet.models
        for _copy in range(model.count)
    ]
    return [
        BattleUnit(
            id=f"s{number}",
            side=Side.DEFENDER,
            sheet=own,
            models=_figures(f"s{number}", own),
            number=number,
            sentry=True,
        )
        for number, own in enumerate(alone, 1)
    ]


def _figures(unit: str, sheet: Unit) -> tuple[Figure, ...]:
    kinds = [kind for kind, model in enumerate(sheet.models) for _copy in range(model.count)]
    return tuple(
        Figure(f"{unit}.{number}", kind, sheet.models[kind].wounds)
        for number, kind in enumerate(kinds, 1)
    )
