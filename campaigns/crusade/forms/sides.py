"""The part of the result form for each squad, and the part for the alien."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec.structs import asdict, replace

from campaigns.crusade.forms.participants import ParticipantsForm, Turn
from campaigns.crusade.forms.rewards import CareerChoiceField, RewardsPart
from campaigns.crusade.lineups import role_and_skill
from campaigns.models import CrusadeMission
from rules.crusade.awards import Overruling
from rules.crusade.battle.commands import MAX_FIGURES
from rules.crusade.careers.alien import rank_purchase
from rules.crusade.careers.decisions import all_purchases, rewards_for
from rules.crusade.careers.fold import serve
from rules.crusade.careers.records import SQUAD_SIZE, BuyRank, MissionServed, Purchase, Reward
from rules.crusade.careers.wording import fate_label
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.parts import extended
from rules.crusade.content.profiles import Profile
from rules.crusade.kits import Kit, kits_for
from rules.crusade.lineup import ALIEN, Lineup, Trooper
from rules.crusade.report import Fate, Kills, SquadReport
from rules.crusade.scoring import value_of
from rules.engine.declared import OWN

MAX_ADJUSTMENT = 9999
MAX_HONOURS = 9

_VERDICTS = [("", _("By the rules")), (True, _("Yes")), (False, _("No"))]


class SideForm(RewardsPart):
    """The referee's overrides of one side's score and award."""

    adjustment = forms.IntegerField(
        label=_("Points to add or take away"),
        required=False,
        min_value=-MAX_ADJUSTMENT,
        max_value=MAX_ADJUSTMENT,
    )
    promoted = forms.NullBooleanField(
        label=_("Wins and is promoted"), required=False, widget=forms.Select(choices=_VERDICTS)
    )
    honours = forms.TypedChoiceField(
        label=_("Marks of Chaos"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", _("By the rules")), *((n, n) for n in range(MAX_HONOURS + 1))],
    )
    reset = forms.NullBooleanField(
        label=_("Back to the lowest rank"), required=False, widget=forms.Select(choices=_VERDICTS)
    )

    key: str
    """Its side in the muster."""

    @property
    def overruled(self) -> bool:
        return any(field.value() not in (None, "") for field in self.referee_fields)

    @property
    def referee_fields(self) -> list[BoundField]:
        return [self[name] for name in SideForm.base_fields]

    def overruling(self) -> Overruling:
        return Overruling(**{name: self.cleaned_data[name] for name in asdict(Overruling())})

    def choice_fields(self) -> list[BoundField]:
        """The rewards and purchases that apply, given the fates that were sent."""
        raise NotImplementedError

    def name_of(self, field: BoundField) -> str:
        """Its label, after whose it is."""
        raise NotImplementedError


class AlienForm(SideForm):
    key = ALIEN

    def __init__(
        self, data: QueryDict | None, mission: CrusadeMission, adjustment: int, word: Overruling
    ) -> None:
        initial = asdict(word) | {"adjustment": adjustment or None}
        super().__init__(data, prefix=ALIEN, initial=initial)
        self.purchases: list[BoundField] = []
        if campaign := mission.campaign:
            after = mission.reference
            stored = [
                record
                for record in campaign.alien_history
                if isinstance(record, BuyRank) and record.after == after
            ]
            label = str(_("Bought with marks of Chaos afterwards"))
            self.purchases = self.add_purchases("buys", label, [rank_purchase(after)], stored)

    def choice_fields(self) -> list[BoundField]:
        return self.purchases

    def name_of(self, field: BoundField) -> str:
        return _("Aliens") + f" · {field.label}"


@dataclass(frozen=True)
class Row:
    """The fields about one man."""

    trooper: Trooper
    lost: BoundField
    how: BoundField
    tallies: list[BoundField]
    weapon: BoundField | None
    choices: list[BoundField]

    @property
    def role(self) -> str:
        return role_and_skill(self.trooper)


class SquadForm(SideForm):
    """Its facts belong to its turn, and stay when another squad is picked for that turn."""

    primary = forms.BooleanField(label=_("Primary mission"), required=False)
    secondary = forms.BooleanField(label=_("Secondary mission"), required=False)

    def __init__(
        self,
        data: QueryDict | None,
        participants: ParticipantsForm,
        turn: Turn,
        known: SquadReport,
        word: Overruling,
    ) -> None:
        initial = asdict(word) | {"primary": known.primary, "secondary": known.secondary}
        initial["adjustment"] = known.adjustment or None
        super().__init__(data, prefix=f"s{turn.number}", initial=initial)
        assert turn.lineup is not None
        self.key, self.turn, self.known, self.mission = (
            turn.lineup.key,
            turn,
            known,
            participants.mission,
        )
        self.content = extended(participants.available, known.kills)
        self.options = participants.recorded.options
        self.fields["honours"].label = _("Honour badges")
        self.leader = self._add_leader(turn.lineup, participants)
        choices = self._add_choices(BUILT_IN | participants.used)
        self.rows = [self._add_row(one, choices.get(one.slot, [])) for one in turn.lineup.troopers]
        self.uncredited = self._add_tallies(None)
        self.lineup: Lineup = replace(
            turn.lineup,
            player=self.current(self.leader.name),
            troopers=tuple(row.trooper for row in self.rows),
        )

    def report(self) -> SquadReport:
        data = self.cleaned_data
        counts = {
            (kind, slot): data[_tally_name(kind, slot)]
            for slot in (*range(SQUAD_SIZE), None)
            for kind in self.content.aliens
        }
        return SquadReport(
            key=self.key,
            fates=tuple(
                Fate(data[row.how.name] or Fate.KILLED) if data[row.lost.name] else Fate.SURVIVED
                for row in self.rows
            ),
            kills=tuple(Kills(kind, n, slot) for (kind, slot), n in counts.items() if n),
            primary=data["primary"],
            secondary=data["secondary"],
            adjustment=data["adjustment"] or 0,
        )

    @property
    def counts_unlisted(self) -> bool:
        """Whether kills were sent for a figure of the group's own that it no longer lists."""
        listed = {self.add_prefix(name) for name in self.fields}
        sent = (name for name in self.data if name.startswith(self.add_prefix(OWN)))
        return any(self.data[name] not in ("", "0") for name in sent if name not in listed)

    def choice_fields(self) -> list[BoundField]:
        survivors = (row for row in self.rows if not self.cleaned_data[row.lost.name])
        return [field for row in survivors for field in row.choices]

    def name_of(self, field: BoundField) -> str:
        whose = [row.trooper.name for row in self.rows if field in (row.lost, *row.tallies)]
        return " · ".join(map(str, [self.lineup.name, *whose, field.label]))

    def _add_leader(self, lineup: Lineup, participants: ParticipantsForm) -> BoundField:
        names = dict.fromkeys((*participants.names, lineup.player))
        field = forms.ChoiceField(
            label=_("Led by"),
            choices=[(name, name) for name in names],
            initial=lineup.player,
            disabled=participants.fixed,
        )
        self.add(name := f"leader-{self.key}", field)
        return self[name]

    def _add_row(self, trooper: Trooper, choices: list[BoundField]) -> Row:
        slot, fate = trooper.slot, self.known.fates[trooper.slot]
        self.fields[f"lost-{slot}"] = forms.BooleanField(
            label=pgettext_lazy("a marine", "Lost"),
            required=False,
            initial=fate is not Fate.SURVIVED,
        )
        self.fields[f"how-{slot}"] = forms.ChoiceField(
            label=_("How %(name)s was lost") % {"name": trooper.name},
            required=False,
            choices=[(one.value, fate_label(one)) for one in Fate if one is not Fate.SURVIVED],
            initial=fate.value,
        )
        weapon = None
        if kits := self._kits(trooper):
            field = forms.ChoiceField(
                label=_("Weapon of %(name)s") % {"name": trooper.name},
                choices=[(code, kit.label) for code, kit in kits.items()],
                initial=trooper.kit.code,
            )
            self.add(name := f"weapon-{self.key}-{slot}", field)
            weapon, kit = self[name], kits[self.current(name)]
            trooper = replace(trooper, weapon=kit.weapon, kind=kit.kind)
        tallies = self._add_tallies(slot)
        return Row(trooper, self[f"lost-{slot}"], self[f"how-{slot}"], tallies, weapon, choices)

    def _kits(self, trooper: Trooper) -> dict[str, Kit]:
        """What he may have fought with, by code. Empty if it cannot change what he is worth."""
        kind = trooper.kind
        kits = kits_for(self.content, commander=kind.commander, terminator=kind.terminator)
        worth = {value_of(kit.kind, self.options) for kit in (*kits, trooper.kit)}
        if self.mission.battle_id or len(worth) == 1:
            return {}
        return {kit.code: kit for kit in (*kits, trooper.kit)}

    def _add_tallies(self, slot: int | None) -> list[BoundField]:
        own = [kills for kills in self.known.kills if kills.slot == slot]
        for kind in self.content.aliens:
            self.fields[_tally_name(kind, slot)] = forms.IntegerField(
                label=kind.label,
                required=False,
                min_value=0,
                max_value=MAX_FIGURES,
                initial=sum(kills.count for kills in own if kills.kind.code == kind.code) or None,
                widget=forms.NumberInput({"inputmode": "numeric", "placeholder": "0"}),
            )
        return [self[_tally_name(kind, slot)] for kind in self.content.aliens]

    def _add_choices(self, offered: Content) -> dict[int, list[BoundField]]:
        """By slot. Each field is named for its marine, so what it holds can reach no other."""
        squad, eve = self.turn.squad, self.turn.career
        if squad is None or eve is None:
            return {}
        after, options = self.mission.reference, self.options
        fates = (Fate.SURVIVED,) * SQUAD_SIZE
        unhurt = serve(eve, MissionServed(reference=after, title="", fates=fates, options=options))
        made = [r for r in squad.history if isinstance(r, Reward | Purchase) and r.after == after]
        found: dict[int, Any] = {}
        for marine in unhurt.members:
            name, who = f"choice-{self.key}-{marine.id}", {"name": marine.name}
            stored = [choice for choice in made if choice.marine == marine.id]
            if marine.commander:
                label = _("Bought by %(name)s with badges afterwards") % who
                offers = all_purchases(marine.id, after, options, offered)
                found[marine.slot] = self.add_purchases(name, label, offers, stored)
            elif rewards := rewards_for(unhurt, marine, offered):
                label, last = _("Reward for %(name)s") % who, next(reversed(stored), None)
                self.add(name, CareerChoiceField(label, str(_("Not chosen yet")), rewards, last))
                found[marine.slot] = [self[name]]
        return found


def _tally_name(kind: Profile, slot: int | None) -> str:
    return kind.code if slot is None else f"{kind}-{slot}"
