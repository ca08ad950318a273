"""A unit's card: its models with their wound boxes, its weapons, its keywords and rules."""

from collections.abc import Container, Iterator, Sequence
from string import ascii_uppercase

from rules.engine.words import gettext as _
from rules.engine.words import ngettext, pgettext
from rules.klaisus.armies import Model, Unit, Weapon, WeaponType
from rules.klaisus.effects.showing import Shown, ability_sections, full_name, weapon_rule
from rules.klaisus.keywords import keyword_label
from rules.sheets.cards import TICKS_IN_ROW, Card, Cell, Row
from rules.sheets.klaisus.rule_rows import section_rows, sentences, weapon_text_rows

_MODEL_SHARES = (152, *[21] * 9, 150)
_WEAPON_SHARES = (142, 38, 27, 66, 23, 17, 25, 166)
_NONE = "\N{EN DASH}"
_SMALL = 6.8
_MOST_BOXES = 2 * TICKS_IN_ROW


def unit_card(unit: Unit, role: str = "", shared: Container[Shown] = ()) -> Card:
    """``role`` stands in for its battlefield role. The texts of ``shared`` are on another card."""
    models = ngettext("%(count)d model", "%(count)d models", unit.size) % {"count": unit.size}
    rows = [*_model_rows(unit.models), *_weapon_rows(unit.models)]
    if keywords := ", ".join(map(keyword_label, (*unit.keywords, *unit.factions))):
        rows.append(Row([Cell(keywords)], _SMALL, muted=True, ruled=True))
    rows += section_rows(ability_sections(unit), shared)
    aside = " · ".join([role or unit.role.label, models, power_level(unit.power_level)])
    return Card(unit.name, aside, rows)


def power_level(level: int) -> str:
    return _("%(level)d PL") % {"level": level}


def _titles(titles: Sequence[str], shares: Sequence[int], *, ruled: bool = False) -> Row:
    return _row(titles, shares)._replace(size=6.5, muted=True, ruled=ruled)


def _row(texts: Sequence[str], shares: Sequence[int], *, bold: bool = False) -> Row:
    """A name, figures centred in their columns, and a last column of remarks."""
    name, *figures, last = zip(texts, shares, strict=True)
    cells = [Cell(*name, bold=bold), *(Cell(*each, "centre") for each in figures), Cell(*last)]
    return Row(cells, ruled=True)


def _letter(index: int) -> str:
    lap, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] * (lap + 1)


def _roll(needed: int | None) -> str:
    return _NONE if needed is None else f"{needed}+"


def _model_rows(models: Sequence[Model]) -> Iterator[Row]:
    titles = (
        pgettext("datasheet", "Models"),
        pgettext("datasheet", "M"),
        pgettext("datasheet", "WS"),
        pgettext("datasheet", "BS"),
        pgettext("datasheet", "S"),
        pgettext("datasheet", "T"),
        pgettext("datasheet", "W"),
        pgettext("datasheet", "A"),
        pgettext("datasheet", "Ld"),
        pgettext("datasheet", "Sv"),
        pgettext("datasheet", "Wounds lost"),
    )
    yield _titles(titles, _MODEL_SHARES)
    for index, model in enumerate(models):
        letter = f"{_letter(index)}. " if len(models) > 1 else ""
        profile = (
            f"{letter}{model.count}×\xa0{model.name}",
            f"{model.move}″",
            _roll(model.weapon_skill),
            _roll(model.ballistic_skill),
            *map(str, (model.strength, model.toughness, model.wounds)),
            model.attacks,
            str(model.leadership),
            _roll(model.save),
            "",
        )
        row = _row(profile, _MODEL_SHARES, bold=True)
        for track in _wound_track(model):
            yield row._replace(cells=[*row.cells[:-1], track])
            row = Row([Cell("", share) for share in _MODEL_SHARES], size=6)
        if abilities := " · ".join(_abilities(model)):
            yield Row([Cell(abilities)], _SMALL)


def _wound_track(model: Model) -> Iterator[Cell]:
    """Rows of boxes, with those of each model joined, or a blank for each if there are too many."""
    blank = Cell("", _MODEL_SHARES[-1])
    if model.wounds > _MOST_BOXES:
        yield blank._replace(text=" ".join([f"____/{model.wounds}"] * model.count))
    elif model.wounds > TICKS_IN_ROW:
        for count in (TICKS_IN_ROW, model.wounds - TICKS_IN_ROW) * model.count:
            yield blank._replace(ticks=(count,))
    else:
        abreast = TICKS_IN_ROW // model.wounds
        for done in range(0, model.count, abreast):
            yield blank._replace(ticks=(model.wounds,) * min(abreast, model.count - done))


def _abilities(model: Model) -> Iterator[str]:
    if model.invulnerable:
        yield _("%(roll)d+ invulnerable save") % {"roll": model.invulnerable}
    if model.ignore_wounds:
        yield _("Ignores a lost wound on a %(roll)d+") % {"roll": model.ignore_wounds}
    if model.casts or model.denials:
        powers = {"casts": model.casts, "denials": model.denials}
        yield _("Psychic powers: manifests %(casts)d, denies %(denials)d") % powers


def _weapon_rows(models: Sequence[Model]) -> Iterator[Row]:
    """Each profile once, with the letters of the models that carry it."""
    bearers: dict[Weapon, list[str]] = {}
    for index, model in enumerate(models):
        for weapon in dict.fromkeys(model.weapons):
            bearers.setdefault(weapon, []).append(_letter(index))
    if not bearers:
        return
    titles = (
        pgettext("datasheet", "Weapons"),
        pgettext("datasheet", "Carried by"),
        pgettext("datasheet", "Range"),
        pgettext("datasheet", "Type"),
        pgettext("datasheet", "S"),
        pgettext("datasheet", "AP"),
        pgettext("datasheet", "D"),
        _("The app applies") if any(r and r.applied for r in map(weapon_rule, bearers)) else "",
    )
    yield _titles(titles, _WEAPON_SHARES, ruled=True)
    for weapon, letters in bearers.items():
        melee, user = weapon.type is WeaponType.MELEE, weapon.strength.lower() == "user"
        rule = weapon_rule(weapon)
        profile = (
            _weapon_name(weapon),
            pgettext("models", "All") if len(letters) == len(models) else " ".join(letters),
            _NONE if melee else f"{weapon.range}″",
            weapon.type.label if melee else f"{weapon.type.label} {weapon.shots}",
            pgettext("datasheet", "User") if user else weapon.strength,
            str(weapon.ap),
            weapon.damage,
            sentences(rule.applied) if rule else "",
        )
        yield _row(profile, _WEAPON_SHARES)._replace(size=7.5)
        if rule:
            yield from weapon_text_rows(rule)


def _weapon_name(weapon: Weapon) -> str:
    return f"{weapon.count}×\xa0{full_name(weapon)}" if weapon.count > 1 else full_name(weapon)
