"""Gives a unit's models the invulnerable saves and wound-ignoring rolls that its abilities word."""

from collections.abc import Iterator

from msgspec.structs import replace

from rosters.armies.importing import prose
from rosters.armies.importing.figures import Figure
from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.prose import Protection
from rosters.armies.importing.stat_lines import bare_name
from rosters.armies.importing.tree import Selection, words
from rules.klaisus.armies import Model

_FILLER = words("a an the this that of in on with and model unit each")


def protect(
    models: list[Model], figures: list[Figure], unit: Selection, notices: list[Notice]
) -> None:
    """Each model keeps its best rolls. An aura, or a better roll that is in doubt, is reported."""
    doubts = []
    kits = {each: "|".join(_squeezed(part.name) for part in _own(each)) for each in figures}
    for holder in dict.fromkeys([unit, *(part for each in figures for part in _own(each))]):
        for ability in holder.profiles:
            for protection in prose.protections(ability):
                for index, is_sure in _protected(protection, holder, kits, unit):
                    if not is_sure or protection.conditional:
                        doubts.append((index, protection))
                    elif _improves(protection, models[index]):
                        roll = {protection.field: protection.roll}
                        models[index] = replace(models[index], **roll)
    notices += [
        Notice(code=Code.CONDITIONAL_SAVE, field=each.field, found=each.name, used=str(each.roll))
        for each in dict.fromkeys(
            each for index, each in doubts if each.is_aura or _improves(each, models[index])
        )
    ]


def _improves(protection: Protection, model: Model) -> bool:
    return protection.roll < (getattr(model, protection.field) or 7)


def _own(figure: Figure) -> list[Selection]:
    return [figure.selection, *figure.wargear]


def _protected(
    protection: Protection, holder: Selection, kits: dict[Figure, str], unit: Selection
) -> Iterator[tuple[int, bool]]:
    """The index of each figure that it is meant for, and whether that is certain.

    ``kits`` has the names of all that each figure carries.
    """
    figures = list(kits)
    is_wargear = any(holder in figure.wargear for figure in figures)
    if is_wargear and protection.whole_unit and holder in unit.children:
        meant = figures
    elif holder is unit:
        meant = _meant_by_the_unit(protection, figures, unit)
    else:
        meant = [each for each in figures if each.selection is holder or holder in each.wargear]
    is_sure = True
    if protection.item and not is_wargear:
        names = {_squeezed(protection.name), _squeezed(protection.item)} - {""}
        if equipped := [each for each in figures if any(name in kits[each] for name in names)]:
            meant = equipped if holder is unit else [each for each in meant if each in equipped]
        elif holder is unit:
            # A datasheet may word an option that nobody took.
            is_sure = figures[0].selection is unit and protection.item == prose.THIS_ITEM
    return ((index, is_sure) for index, figure in enumerate(figures) if figure in meant)


def _meant_by_the_unit(
    protection: Protection, figures: list[Figure], unit: Selection
) -> list[Figure]:
    """The models that its sentence names best, or else the unit less a master's attendants."""
    masters = [figure for figure in figures if figure.selection is unit]
    subject = words(protection.subject) - _FILLER
    likeness = [len(subject & words(bare_name(each.selection.name))) for each in figures]
    best = max(likeness)
    # A sentence that names the squad itself is for its leader too.
    if best > (0 if masters else len(subject & words(unit.name))):
        return [figure for figure, like in zip(figures, likeness, strict=True) if like == best]
    return masters if masters and not protection.whole_unit else figures


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())).rstrip("s")
