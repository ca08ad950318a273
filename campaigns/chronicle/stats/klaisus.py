"""The figures of a Klaisus campaign, player by player across its pairs."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from django.utils.translation import gettext as _

from campaigns.battles import history, repairs
from campaigns.battles.models import Battle
from campaigns.chronicle.stats.luck import Luck, Roller, luck_table
from campaigns.chronicle.stats.tables import Table
from campaigns.chronicle.stats.throws import commands_in_force, klaisus_throws
from campaigns.models import KlaisusCampaign, KlaisusMission
from rules.drawing.charts import Bar, Bars
from rules.klaisus.missions import CAMPAIGN
from rules.klaisus.muster import Side


def klaisus_tables(campaign: KlaisusCampaign) -> list[Table]:
    played = list(
        KlaisusMission.objects.filter(pair__campaign=campaign, result_data__isnull=False)
        .select_related("battle", "attacker", "defender")
        .defer("muster_data", "battle__start")
    )
    return [_victories(played), _roles(played), _luck(played)]


def _winner(mission: KlaisusMission) -> Side | None:
    return result.winner if (result := mission.result) else None


def _victories(played: Sequence[KlaisusMission]) -> Table:
    won, drawn, fought = Counter[str](), Counter[str](), Counter[str]()
    for mission in played:
        winner = _winner(mission)
        for side in Side:
            name = mission.player_name(side)
            fought[name] += 1
            won[name] += winner is side
            drawn[name] += winner is None
    names = sorted(fought, key=lambda name: (-won[name], -drawn[name], fought[name], name))
    return Table(
        "victories",
        _("Victories by player"),
        _("The attempts at one mission count as one."),
        (_("Player"), _("Missions"), _("Victories"), _("Draws")),
        tuple((name, fought[name], won[name], drawn[name]) for name in names),
        Bars(
            tuple(Bar(name, won[name], f"{won[name]}/{fought[name]}") for name in names),
            max(fought.values(), default=1),
        ),
    )


def _roles(played: Sequence[KlaisusMission]) -> Table:
    wins = Counter((mission.kind, _winner(mission)) for mission in played)
    games = Counter(mission.kind for mission in played)
    kinds = [kind for kind in CAMPAIGN if games[kind]]
    bars = (
        Bar(f"{each.name} · {side.label}", wins[each, side], f"{wins[each, side]}/{games[each]}")
        for each in kinds
        for side in Side
    )
    return Table(
        "roles",
        _("Attacker or Defender?"),
        _("How often each role won each mission."),
        (_("Mission"), *(side.label for side in Side), _("Draws")),
        tuple((each.name, *(wins[each, side] for side in (*Side, None))) for each in kinds),
        Bars(tuple(bars), max(games.values(), default=1)),
    )


def _luck(played: Sequence[KlaisusMission]) -> Table:
    missions = {one.battle: one for one in played if one.battle}
    rows, damaged = repairs.from_readable(list(missions), partial(_luck_by_player, missions))
    note = _(
        "Rolls to hit, wound, save and ignore wounds in finished battles, typed counts included,"
        " against the average. Re-rolls raise what is expected, so they do not pass for luck."
    )
    return luck_table(note, (_("Player"), _("Successes")), rows, damaged)


def _luck_by_player(
    missions: Mapping[Battle, KlaisusMission], battles: Sequence[Battle]
) -> list[Roller]:
    owners = {
        (battle.pk, unit.id): (unit.side, missions[battle].player_name(unit.side))
        for battle in battles
        for unit in history.state_of(battle).units.values()
    }
    luck: dict[str, Luck] = defaultdict(Luck)
    for pk, events, answers, automatic in commands_in_force(battles):
        for unit, throw in klaisus_throws(events, answers):
            side, name = owners[pk, unit]
            luck[_("The app") if side in automatic else name] += throw
    return [(name, None, luck[name]) for name in sorted(luck)]
