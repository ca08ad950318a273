"""Skills as the group now writes them. The record keeps each as it was when it was learnt."""

from msgspec.structs import replace

from rules.crusade.careers.state import Career
from rules.crusade.content import Content
from rules.crusade.content.parts import current
from rules.crusade.content.skills import HeldSkill


def renewed_career(career: Career, content: Content) -> Career:
    """The career whose living members hold the content's version of their skills."""
    if not any(content):
        return career
    members = (
        replace(marine, skill=_renewed(marine.skill, content)) if marine.skill else marine
        for marine in career.members
    )
    return replace(career, members=tuple(members))


def _renewed(held: HeldSkill, content: Content) -> HeldSkill:
    """A skill that has come to need a race stays as it was for a man who never chose one."""
    talent = current(held.talent, content)
    if not talent.names_race:
        return HeldSkill(talent)
    return HeldSkill(talent, current(held.race, content)) if held.race else held
