"""When a mission was played and by whom, and the line-ups that this gives."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.crusade.forms.parts import Part
from campaigns.crusade.ledger import Ledger
from campaigns.crusade.lineups import with_career
from campaigns.models import CrusadeMission
from campaigns.models.crusade import MAX_SQUADS
from campaigns.models.shared import APP
from rosters.library.contents import content_of
from rosters.models import Player, Squad
from rosters.squads import careers
from rules.crusade.careers.records import START
from rules.crusade.careers.state import Career
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.parts import extended
from rules.crusade.lineup import Lineup

_REDRAWS = {"hx-post": "", "hx-target": "#sides", "hx-sync": "closest form:replace"}
"""For the fields on which the marines' names depend."""


@dataclass(frozen=True)
class Turn:
    """One place in the order of play."""

    number: int
    lineup: Lineup | None
    """None when no squad had this turn."""
    squad: Squad | None = None
    """In a campaign."""
    career: Career | None = None
    """In a campaign, the squad on the eve of the mission."""


class ParticipantsForm(Part):
    def __init__(self, data: QueryDict | None, mission: CrusadeMission, ledger: Ledger) -> None:
        super().__init__(data)
        self.mission, self.ledger, self.recorded = mission, ledger, mission.muster
        self.fixed = mission.open and mission.battle_id is not None
        """A battle's log says who played it, until a referee corrects its result."""
        players = list(Player.objects.filter(group_id=mission.group_id))
        self.names = [player.name for player in players if not player.archived]
        day = forms.DateInput({"type": "date", **_REDRAWS}, format="%Y-%m-%d")
        self.add(
            "played_on",
            forms.DateField(label=_("Played on"), widget=day, initial=mission.played_on),
        )
        self.day: date = self.current("played_on")
        self.place = self._add_place() if mission.campaign_id else None
        keys = self._add_squads()
        self._add_alien_player(keys)
        self.turns = [self._turn(number, key) for number, key in enumerate(keys, 1)]

    @cached_property
    def used(self) -> Content:
        """The group's own content that a new mission would have."""
        campaign = self.mission.campaign
        return campaign.content if campaign else content_of(self.mission.group_id)

    @cached_property
    def available(self) -> Content:
        """What its facts may name: the mission's content, and all that has been added since."""
        return BUILT_IN | extended(self.recorded.content, self.used)

    def clean(self) -> None:
        keys = [turn.lineup.key for turn in self.turns if turn.lineup]
        if not keys:
            raise forms.ValidationError(_("Pick one, two or three squads."))
        if len(set(keys)) < len(keys):
            raise forms.ValidationError(_("The same squad is picked twice."))

    def _add_place(self) -> str:
        places = self.ledger.places(self.mission, self.day)
        wanted = self.data.get("follows")
        if len(places) > 1:
            field = forms.CharField(
                label=_("Its place in the campaign"),
                required=False,
                initial=places[0],
                widget=forms.Select(_REDRAWS, [(one, self._place_label(one)) for one in places]),
            )
            self.add("follows", field)
        return wanted if wanted in places else places[0]

    def _place_label(self, follows: str) -> str:
        if follows == START:
            return _("Before the first mission")
        return _("After “%(after)s”") % {"after": self.ledger.missions[follows].title}

    def _add_squads(self) -> list[str]:
        """Gives the key of the squad that had each turn, or a blank."""
        offered, likely = self._candidates()
        names = {key: self.ledger.squads[key].name for key in offered}
        names |= {lineup.key: lineup.name for lineup in self.recorded.squads}
        initial = [*(self.mission.squad_keys or likely), *[""] * MAX_SQUADS]
        count = len(self.recorded.squads) if self.fixed else min(len(names), MAX_SQUADS)
        for number, key in enumerate(initial[:count], 1):
            field = forms.ChoiceField(
                label=_("Squad that played turn %(number)d") % {"number": number},
                choices=[*names.items(), ("", _("No squad"))],
                initial=key,
                required=False,
                disabled=self.fixed,
                widget=forms.Select(_REDRAWS),
            )
            self.add(f"squad-{number}", field)
        return [self.current(f"squad-{number}") for number in range(1, count + 1)]

    def _candidates(self) -> tuple[list[str], list[str]]:
        """The keys of the squads that could have played, and of those that are likely to have."""
        active = [key for key, squad in self.ledger.squads.items() if not squad.archived]
        if self.mission.campaign is None:
            return active, active if len(active) <= MAX_SQUADS else active[:1]
        enlisted = dict(self.mission.campaign.enlistments.values_list("squad__key", "left"))
        return list(enlisted), [key for key, left in enlisted.items() if key in active and not left]

    def _add_alien_player(self, keys: list[str]) -> None:
        recorded = self.recorded.alien.player
        choices = {name: name for name in (*self.names, recorded) if name}
        if not recorded and self.mission.pk:
            choices[""] = APP.name
        elif not recorded:
            leaders = {squad.player.name for key in keys if (squad := self.ledger.squads.get(key))}
            recorded = min(choices, key=lambda name: name in leaders)
        field = forms.ChoiceField(
            label=_("Alien player"),
            choices=list(choices.items()),
            initial=recorded,
            required="" not in choices,
            disabled=self.fixed,
        )
        self.add("alien_player", field)

    def _turn(self, number: int, key: str) -> Turn:
        if not key:
            return Turn(number, None)
        if self.place is None:
            return Turn(number, self._lineup(number, key, None))
        order = self.ledger.order_with(self.mission, self.day, self.place)
        career = self.ledger.squad_before(key, self.mission.reference, order)
        return Turn(number, self._lineup(number, key, career), self.ledger.squads[key], career)

    def _lineup(self, number: int, key: str, career: Career | None) -> Lineup:
        """A refereed battle keeps the men who fought that turn, whichever squad is credited."""
        squads, options = self.recorded.squads, self.recorded.options
        own = next((lineup for lineup in squads if lineup.key == key), None)
        own = own or careers.lineup(self.ledger.squads[key], options, then=career)
        if self.mission.battle_id and number <= len(squads):
            fought = squads[number - 1]
            return replace(fought, key=key, name=own.name, player=own.player, chapter=own.chapter)
        if career is None:
            return own
        return with_career(own, self.ledger.squads[key], career, self.recorded)
