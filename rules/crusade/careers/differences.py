"""How a correction would change a squad, marine by marine, to be read before it is saved."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rules.crusade.careers.records import Choice, NameReplacement
from rules.crusade.careers.state import Career, ChoiceMade, Marine
from rules.crusade.careers.wording import change, describe, fate_label, standing_changes
from rules.engine.words import gettext as _


def differences(before: Career, after: Career) -> tuple[str, ...]:
    titles = before.titles | after.titles
    was, now = before.everyone, after.everyone
    pairs = [
        (was.get(marine.id), now.get(marine.id))
        for marine in sorted((was | now).values(), key=lambda marine: marine.slot)
    ]
    return (
        *standing_changes(before, after),
        *_top_rank(before, after),
        *(line for pair in pairs for line in _marine(*pair, titles)),
        *_service(pairs, titles),
        *_choices(before, after),
        *_rewards_due(pairs),
    )


def condition(marine: Marine) -> str:
    """His status, and his skill if he has one."""
    return f"{marine.status}, {marine.skill.label}" if marine.skill else marine.status


def _top_rank(before: Career, after: Career) -> Iterator[str]:
    if after.top_rank_missions and not before.top_rank_missions:
        yield _("The squad reaches the top rank.")
    elif before.top_rank_missions and not after.top_rank_missions:
        yield _("The squad no longer reaches the top rank.")


def _marine(was: Marine | None, now: Marine | None, titles: Mapping[str, str]) -> Iterator[str]:
    if now is None:
        assert was is not None
        yield _("%(name)s never joins the squad.") % {"name": was.name}
        return
    if was is None:
        text = _("%(name)s replaces %(fallen)s after “%(title)s”.")
        yield text % {"name": now.name, "fallen": now.replaces, "title": titles[now.joined_after]}
    yield from _loss(was, now, titles)
    if was is not None:
        yield from change(_("Name"), was.name, now.name)
        yield from change(now.name, condition(was), condition(now))
    kills = _("Kills by %(name)s") % {"name": now.name}
    yield from change(kills, was.kill_count if was else 0, now.kill_count)


def _loss(was: Marine | None, now: Marine, titles: Mapping[str, str]) -> Iterator[str]:
    old, new = was.lost_in if was else None, now.lost_in
    if old and new and old.reference == new.reference:
        yield from change(now.name, fate_label(old.fate), fate_label(new.fate))
        return
    if old and new:
        text = _("%(name)s now dies in “%(new)s”, and no longer in “%(old)s”.")
    elif new:
        text = _("%(name)s now dies in “%(new)s”, and joins the roll of honour.")
    elif old:
        text = _("%(name)s no longer dies in “%(old)s”, and leaves the roll of honour.")
    else:
        return
    yield text % {
        "name": now.name,
        "new": new and titles[new.reference],
        "old": old and titles[old.reference],
    }


def _service(
    pairs: Iterable[tuple[Marine | None, Marine | None]], titles: Mapping[str, str]
) -> Iterator[str]:
    """One line for all the marines who gain, or lose, the same missions."""
    names: dict[tuple[str, str], list[str]] = defaultdict(list)
    for was, now in pairs:
        if now is None:
            continue
        old = [tour.reference for tour in was.tours] if was else []
        new = [tour.reference for tour in now.tours]
        for text, missions in (
            (_("Now serving in %(missions)s: %(names)s."), [m for m in new if m not in old]),
            (_("No longer serving in %(missions)s: %(names)s."), [m for m in old if m not in new]),
        ):
            if missions:
                listed = ", ".join(_("“%(title)s”") % {"title": titles[m]} for m in missions)
                names[text, listed].append(now.name)
    for (text, listed), group in names.items():
        yield text % {"missions": listed, "names": ", ".join(group)}


def _choices(before: Career, after: Career) -> Iterator[str]:
    was, now = _numbered(before), _numbered(after)
    for key in was | now:
        old, new = was.get(key), now.get(key)
        counted, counts = bool(old and not old.objection), bool(new and not new.objection)
        if counted and new is None:
            text = _("Withdrawn: %(choice)s")
        elif counted and new and new.flagged:
            text = _("No longer earned: %(choice)s")
        elif counted and not counts:
            text = _("Void: %(choice)s")
        elif counts and not counted:
            text = _("Counts again: %(choice)s") if old else "%(choice)s"
        else:
            continue
        made = old if counted else new
        assert made is not None
        yield text % {"choice": describe(made.choice, made.who)}


def _numbered(career: Career) -> dict[tuple[Choice, int], ChoiceMade]:
    """Two purchases after one mission can be alike, so each is keyed with its count."""
    found: dict[tuple[Choice, int], ChoiceMade] = {}
    counts: dict[Choice, int] = defaultdict(int)
    for made in career.choices:
        if not isinstance(made.choice, NameReplacement):
            counts[made.choice] += 1
            found[made.choice, counts[made.choice]] = made
    return found


def _rewards_due(pairs: Iterable[tuple[Marine | None, Marine | None]]) -> Iterator[str]:
    names: dict[tuple[int, int], list[str]] = defaultdict(list)
    for was, now in pairs:
        if now and not now.lost_in:
            old = len(was.rewards_due) if was and not was.lost_in else 0
            names[old, len(now.rewards_due)].append(now.name)
    for (old, new), group in names.items():
        what = _("Rewards to choose for %(names)s") % {"names": ", ".join(group)}
        yield from change(what, old, new)
