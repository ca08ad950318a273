"""What a file of format 2 needs, besides the defaults of the columns that it lacks."""

from collections.abc import Callable
from functools import partial

from campaigns.archive.checks import checking
from campaigns.archive.files import Document
from rules.crusade.careers.upgrade import (
    last_purchases,
    upgraded_alien,
    upgraded_debrief,
    upgraded_squad,
)


def upgrade(content: Document) -> None:
    """Changes it in place, as the migrations change a database."""
    steps: dict[str, Callable[[Document, int], None]] = {
        "squads": _squad,
        "crusade_campaigns": _campaign,
        "crusade_enlistments": partial(_enlistment, content),
        "crusade_missions": _mission,
    }
    for table, step in steps.items():
        rows = content[table] if isinstance(content[table], list) else []
        for number, row in enumerate(rows, 1):
            with checking(f"{table} {number}"):
                step(row, number)


def _squad(row: Document, _number: int) -> None:
    row["start"], row["history"] = upgraded_squad(row["start"], row["history"])


def _campaign(row: Document, _number: int) -> None:
    row["alien_history"] = upgraded_alien(row["alien_history"])


def _enlistment(content: Document, row: Document, _number: int) -> None:
    squads = {one["id"]: one["history"] for one in content["squads"]}
    aliens = {one["id"]: one["alien_history"] for one in content["crusade_campaigns"]}
    if not row["serving"]:
        row["last_purchases"] = last_purchases(squads[row["squad"]], aliens[row["campaign"]])


def _mission(row: Document, number: int) -> None:
    row["position"] = None if row["campaign"] is None or row["debrief"] is None else number
    if row["debrief"] is not None:
        row["debrief"] = upgraded_debrief(row["muster"], row["debrief"])
