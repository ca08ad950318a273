"""Two armies about to meet: who attacks, what the mission objects to, and what gets frozen."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.models import KlaisusOwnMission
from campaigns.models.shared import App
from rosters.models import Player
from rules.klaisus.armies import Army
from rules.klaisus.campaign import Basis, Progress, Rival, Roles
from rules.klaisus.checks import check_army, sentry_faults
from rules.klaisus.layout import Layout
from rules.klaisus.missions import OPENING, Mission, mission_for
from rules.klaisus.muster import Force, Muster, Scenario, Side, StandIn
from rules.klaisus.samples import sample_armies


def held_by(force: Force, player: Player | App | None) -> Force:
    """The force with this player, or the app, as its holder. None is a guest."""
    if isinstance(player, Player):
        return replace(force, player=player.name, stand_in=None)
    return replace(force, player="", stand_in=StandIn.APP if player else StandIn.GUEST)


@dataclass(frozen=True)
class Entrant:
    player: Player | App | None
    """None for a guest."""
    army: Army

    @property
    def name(self) -> str:
        return self.player.name if self.player else _("Guest")

    @property
    def member(self) -> Player | None:
        return self.player if isinstance(self.player, Player) else None


@dataclass(frozen=True)
class Matchup:
    scenario: Scenario
    first: Entrant
    second: Entrant
    progress: Progress = field(default_factory=Progress)
    own: KlaisusOwnMission | None = None
    lends_sentries: bool = True
    """Whether a Defender who has none gets the sample ones."""

    @property
    def kind(self) -> Mission:
        return mission_for(self.scenario, self.own.rules if self.own else None)

    def entrant(self, rival: Rival) -> Entrant:
        return self.first if rival is Rival.FIRST else self.second

    @property
    def roles(self) -> Roles | None:
        """The roles that the rules give. None while the players have to roll off or agree."""
        if self.kind.stronger is None:
            return None
        levels = self.first.army.power_level, self.second.army.power_level
        return self.progress.roles(self.scenario, *levels)

    @property
    def reroller(self) -> Entrant | None:
        rival = self.progress.reroll(self.scenario)
        return self.entrant(rival) if rival else None

    @property
    def swapped(self) -> bool:
        """Whether the roles are the other way round from the pair's last mission."""
        played, roles = self.progress.played, self.roles
        return bool(played and roles and played[-1].attacker is not roles.attacker)

    @property
    def will_swap(self) -> bool:
        """Whether these armies would change roles after this mission of a campaign."""
        opening = self.kind is OPENING and self.roles is not None
        return opening and not self.progress.options.keep_attacker

    @property
    def borrowers(self) -> list[Entrant]:
        """Those who may have to post sentries and have none, so are lent the sample ones."""
        guards = (self.entrant(rival) for rival in Rival if self._may_post_sentries(rival))
        return [entrant for entrant in guards if entrant.army.sentries is None]

    @property
    def warnings(self) -> list[tuple[Army, str]]:
        """Before a roll-off, each army is checked for both roles."""
        found = []
        for rival in Rival:
            army = self.entrant(rival).army
            if self.kind.limits_armies:
                carrier = self.kind.cache_is_carried and self._may_be(rival, Side.ATTACKER)
                faults = check_army(army, carrier=carrier, sentries=False)
                found += [(army, fault.message) for fault in faults]
            if army.sentries and self._may_post_sentries(rival):
                found += [(army, message) for message in sentry_faults(army.sentries)]
        return found

    def chosen(self, attacker: Rival) -> Roles:
        """The roles as the table settled them."""
        return Roles(attacker, Basis.ROLL_OFF if self.kind.stronger else Basis.AGREED)

    def roles_as_played(self, attacker: Rival | None) -> Roles | None:
        """A finished battle's roles. None if no attacker is named and the rules cannot tell."""
        if attacker is None:
            return None if self.progress.awaits_first_attacker(self.scenario) else self.roles
        levels = self.first.army.power_level, self.second.army.power_level
        return self.progress.roles_as_played(self.scenario, attacker, *levels)

    def muster(self, roles: Roles, layout: Layout) -> Muster:
        return Muster(
            scenario=self.scenario,
            title=self.own.title if self.own else "",
            own=self.own.rules if self.own else None,
            layout=layout,
            attacker=self._force(roles, Side.ATTACKER),
            defender=self._force(roles, Side.DEFENDER),
            late_arrivals=self.progress.options.late_arrivals,
        )

    def _may_be(self, rival: Rival, side: Side) -> bool:
        return self.roles is None or self.roles.rival(side) is rival

    def _may_post_sentries(self, rival: Rival) -> bool:
        return self.kind.sentries and self._may_be(rival, Side.DEFENDER)

    def _force(self, roles: Roles, side: Side) -> Force:
        rival = roles.rival(side)
        entrant, sentries = self.entrant(rival), None
        if side is Side.DEFENDER and self.kind.sentries:
            lent = sample_armies()[0].sentries if self.lends_sentries else None
            sentries = entrant.army.sentries or lent
        army = replace(entrant.army, sentries=sentries)
        reroll = self.progress.reroll(self.scenario) is rival
        return held_by(Force(player="", army=army, reroll=reroll), entrant.player)
