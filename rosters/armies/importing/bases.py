"""Estimates the size of a model's base, which no roster gives."""

from collections.abc import Collection

from rules.klaisus.armies import Keyword, Model

_MOUNTED = {"BIKER", "CAVALRY"}


def base_of(model: Model, keywords: Collection[str]) -> int:
    """A usual diameter, in millimetres, for a model of that build."""
    if model.wounds >= 18:
        return 130
    if model.wounds >= 10:
        return 90
    if model.wounds >= 7 and model.toughness >= 6:
        return 60
    if model.wounds >= 2 and not _MOUNTED.isdisjoint(keywords):
        return 50
    # A CHARACTER owes its Wounds to its rank, not to its bulk.
    is_bulky = model.wounds >= 3 and (model.toughness >= 5 or Keyword.CHARACTER not in keywords)
    is_heavily_armoured = model.wounds >= 2 and model.save == 2 and model.move <= 5
    if is_bulky or is_heavily_armoured:
        return 40
    return 25 if model.toughness <= 3 else 32
