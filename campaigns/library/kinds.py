"""The kinds of creation, as the pages list them. Aliens and marines are both profiles."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from campaigns.library.forms.base import CreationForm
from campaigns.library.forms.chapters import ChapterForm
from campaigns.library.forms.figures import AlienForm, MarineForm, RaceForm
from campaigns.library.forms.skills import SkillForm, words_alone
from campaigns.library.forms.weapons import WeaponForm
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.profiles import Profile
from rules.engine.declared import Declared

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Kind:
    slug: str
    heading: "StrOrPromise"
    new: "StrOrPromise"
    """The words of the button that makes one."""
    form: type[CreationForm[Any]]
    among: Callable[[Content], Iterable[Declared]]
    blanks: Callable[[], Iterable[Declared]] = tuple
    """What a new one can start from without copying anything."""

    def stand_in(self, declared: Declared) -> Declared:
        """A built-in one to copy if this is deleted. It has the same place in a squad."""
        built_in = list(self.among(BUILT_IN))
        return next((each for each in built_in if _role(each) == _role(declared)), built_in[0])


def _role(declared: Declared) -> tuple[bool, ...]:
    if not isinstance(declared, Profile):
        return ()
    return declared.commander, declared.heavy_bearer, declared.terminator


def _marines(content: Content) -> Iterable[Declared]:
    return (each for each in content.profiles if not each.race)


KINDS = {
    kind.slug: kind
    for kind in (
        Kind("chapter", _("Chapters"), _("New chapter"), ChapterForm, lambda one: one.chapters),
        Kind("alien", _("Alien figures"), _("New alien"), AlienForm, lambda one: one.aliens),
        Kind("marine", _("Marine profiles"), _("New marine profile"), MarineForm, _marines),
        Kind("weapon", _("Weapons"), _("New weapon"), WeaponForm, lambda one: one.weapons),
        Kind(
            "skill",
            _("Veteran skills"),
            _("New skill"),
            SkillForm,
            lambda one: one.skills,
            words_alone,
        ),
        Kind("race", _("Races"), _("New race"), RaceForm, lambda one: one.races),
    )
}


def kind_of(declared: Declared) -> Kind:
    alone = Content.of([declared])
    return next(kind for kind in KINDS.values() if declared in kind.among(alone))
