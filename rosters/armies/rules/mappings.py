"""What a group has made of rules' texts, which its next imports use in place of the grammar."""

from django.utils.translation import gettext as _
from msgspec import to_builtins
from msgspec.structs import replace

from rosters.armies.importing import Code, Imported, Notice
from rosters.armies.rules.places import Entry, Sort, entries, with_rules
from rosters.armies.rules.sharing import text_key, understood_as
from rosters.models import Group, RuleMapping
from rosters.versions import RefusedError
from rules.klaisus.effects.rules import Rule

MAX_MAPPINGS = 2000


def mapping_of(group_id: int, sort: Sort, text: str) -> RuleMapping | None:
    return RuleMapping.objects.filter(group_id=group_id, key=text_key(sort, text)).first()


def remember(group_id: int, entry: Entry, seen: str) -> None:
    """``seen`` is the id of the mapping that the player knew it would replace."""
    sort, rule = entry.place.sort, entry.rule
    mappings = Group.objects.select_for_update().get(pk=group_id).rule_mappings
    kept = Rule(
        name=entry.name,
        text=rule.text,
        effects=rule.effects,
        reminders=rule.reminders,
        phase=rule.phase,
    )
    if former := mapping_of(group_id, sort, rule.text):
        if replace(former.rule, name=kept.name, text=kept.text) == kept:
            return
        if str(former.pk) != seen:
            raise RemappedError(former)
        former.delete()
    elif mappings.count() >= MAX_MAPPINGS:
        text = _("The group remembers %(most)d texts at most. Forget one, or untick the box.")
        raise RefusedError(text % {"most": MAX_MAPPINGS})
    mappings.create(sort=sort, key=text_key(sort, rule.text), rule_data=to_builtins(kept))


class RemappedError(RefusedError):
    def __init__(self, mapping: RuleMapping) -> None:
        super().__init__(
            _(
                "The group already remembers other effects for this text, so nothing was saved. "
                "Send it again to replace them, or untick the box."
            )
        )
        self.mapping = mapping


def as_remembered(group: Group, imported: Imported) -> Imported:
    """The roster with the group's effects for each text that it has mapped, or a notice."""
    army = imported.army
    keyed = [
        (text_key(entry.place.sort, entry.rule.text), entry)
        for entry in entries(army)
        if entry.rule.text
    ]
    found = group.rule_mappings.filter(key__in={key for key, _entry in keyed})
    rules = {mapping.key: mapping.rule for mapping in found}
    changes, notices = {}, [list(own) for own in imported.unit_notices]
    warnings = list(imported.warnings)
    for key, entry in keyed:
        if key not in rules:
            continue
        if rule := understood_as(army, entry, rules[key]):
            changes[entry.place] = rule
        else:
            holder = entry.place.holder
            said = notices[holder] if isinstance(holder, int) else warnings
            said.append(Notice(code=Code.MAPPING_UNFIT, found=entry.name))
    return Imported(
        army=with_rules(army, changes),
        warnings=tuple(warnings),
        unit_notices=tuple(tuple(dict.fromkeys(own)) for own in notices),
    )
