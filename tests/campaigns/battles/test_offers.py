"""A screen offers only what its reader may do, and says only what is true."""

import pytest
from django.utils import timezone
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.battles.models import Seat
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import LayBlips, Token, Turn
from rules.crusade.battle.deck.commands import DealHand
from rules.crusade.battle.state import begin
from rules.crusade.board.plan import Facing
from rules.crusade.content import profiles
from rules.crusade.content.chapters import ULTRAMARINES
from rules.engine.responders import likely_answer
from rules.klaisus.battle import commands as klaisus
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import Phase
from tests.campaigns.battles import moon
from tests.campaigns.battles.hidden import RANKED, holding
from tests.campaigns.battles.offers import Controls, filled_forms, refusals, screens
from tests.campaigns.battles.table import OTHO, REX, SQUAD, tap
from tests.campaigns.battles.test_secrets import LURKING, ambush

TWO_SQUADS = replace(
    RANKED, squads=(SQUAD, replace(SQUAD, key="blue", name="Azure", chapter=ULTRAMARINES))
)
ORK = cmd.AddFigure(profiles.ORK, reason="Set-up")
ON_BOARD = (LayBlips((Token(profiles.ORK, LURKING),)), replace(ORK, square=(8, 1)))
ACT_FOR_THEM = "you can act for them"


def crusade(state, *commands, then=None):
    def start(group):
        battle = log.start_battle(group, "crusade", "Hulk", state, {}, app_dice=False)
        for command in commands:
            outcome = log.submit(battle, command, responders=[likely_answer, log.roll_dice])
            while not outcome.done:
                outcome = log.allow(battle)
        if then:
            assert not log.submit(battle, then).done
        return battle

    return start


def on_moon(side, phase, then=None, *, on_map=False, light=False):
    def start(group):
        if on_map:
            battle = moon.on_map(
                group, None, Scenario.HOLD_FAST, [moon.DAWN], [moon.CINDER, moon.BRUTES]
            )
            moon.play(battle, klaisus.Deploy(automatic=True))
        else:
            battle = moon.start(group, reroll=True, app_dice=False)
        moon.reach(battle, side, phase)
        if light:
            moon.play(battle, klaisus.SetMode(light=True))
        if then:
            assert not log.submit(battle, then).done
        return battle

    return start


END, LIGHT = cmd.EndTurn(), cmd.SetMode(light=True)
HELD = holding(muster=TWO_SQUADS)
MOMENTS = {
    "no secret, a squad's turn": crusade(begin(TWO_SQUADS), ORK),
    "no secret, the alien's turn": crusade(begin(TWO_SQUADS), ORK, END, END),
    "held card, a squad's turn": crusade(HELD, ORK),
    "held card, the rival's turn": crusade(HELD, ORK, END, cmd.Move("blue:1")),
    "held card, the alien's turn": crusade(HELD, ORK, END, END),
    "held card, a marine fights": crusade(HELD, ORK, then=cmd.Fight(REX, "ork-1")),
    "held card, the alien fires": crusade(HELD, ORK, END, END, then=cmd.Fire("ork-1", OTHO)),
    "held card, a breach": crusade(HELD, cmd.Move(REX), then=cmd.Move("blue:1")),
    "held card, over": crusade(HELD, cmd.EndMission()),
    "light, a squad's turn": crusade(begin(TWO_SQUADS), LIGHT),
    "light, the alien's turn": crusade(begin(TWO_SQUADS), LIGHT, END, END),
    "held card, light, the rival's turn": crusade(HELD, LIGHT, END),
    "held card, light, the alien's turn": crusade(HELD, LIGHT, END, END),
    "board, a scan": crusade(ambush()),
    "board, a squad's turn": crusade(ambush(), *ON_BOARD),
    "board, a blip revealed": crusade(ambush(), *ON_BOARD, Turn(REX, Facing.WEST)),
    "board, the alien's turn": crusade(ambush(), *ON_BOARD, END, DealHand()),
    "moon, movement": on_moon(Side.ATTACKER, Phase.MOVEMENT),
    "moon, shooting": on_moon(Side.DEFENDER, Phase.SHOOTING),
    "moon, a roll": on_moon(Side.ATTACKER, Phase.PSYCHIC, klaisus.Cast(moon.SEER)),
    "light moon, movement": on_moon(Side.ATTACKER, Phase.MOVEMENT, light=True),
    "light moon, shooting": on_moon(Side.DEFENDER, Phase.SHOOTING, light=True),
    "light moon, charges": on_moon(Side.ATTACKER, Phase.CHARGE, light=True),
    "map, movement": on_moon(Side.ATTACKER, Phase.MOVEMENT, on_map=True),
    "map, shooting": on_moon(Side.ATTACKER, Phase.SHOOTING, on_map=True),
}
READERS = {
    "first player": ("first", "apart"),
    "last player": ("last", "apart"),
    "organiser who plays": ("organiser", "apart"),
    "referee": ("referee", "apart"),
    "spectator": ("nobody", "apart"),
    "first player, the others away": ("first", "away"),
    "first player's phone, shared": ("first", "shared"),
    "first player's phone, handed over": ("first", "handed over"),
    "first player against the app": ("first", "app"),
}
"""The first player leads the first squad or attacks. The last is the alien player or defends."""


@pytest.fixture
def seat(group, player, referee, organiser, add_member, signed_in):
    """Seats the players of a battle, and returns the client of one reader."""

    def seat_(battle, who, table):
        people = {"first": player, "last": add_member(group, "Last"), "referee": referee}
        people |= {"organiser": organiser, "nobody": add_member(group, "Nobody")}
        first = organiser if who == "organiser" else player
        state = history.state_of(battle)
        sides = state.sides if battle.game == "crusade" else ("attacker", "defender")
        holders = [first, *[add_member(group, "Rival")] * (len(sides) - 2), people["last"]]
        for side, holder in zip(sides, holders, strict=True):
            Seat.objects.update_or_create(
                battle=battle,
                side=side,
                defaults={
                    "player": holder,
                    "shared": table in ("shared", "handed over"),
                    "seen_at": timezone.now() if table == "apart" else None,
                },
            )
        client = signed_in(people[who])
        if table == "handed over":
            tap(client, battle, device="show")
        if table == "app":
            log.set_automatic(battle, [sides[-1]])
        return client

    return seat_


def pieces(battle):
    """What a tap on the board or the map selects. They are no links."""
    state = history.state_of(battle)
    if battle.game == "klaisus":
        return [f"?panel=select&unit={unit}" for unit in state.units if state.on_map]
    if state.muster.mission is None:
        return []
    routes = (f"?figure={REX}&to=7,0", "?figure=ork-1&to=9,1")
    return [*routes, *(f"?figure={key}" for key in (*state.figures, *state.board.blips))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moment", "reader"),
    [
        (moment, reader)
        for moment in MOMENTS
        for reader, (_who, table) in READERS.items()
        if table != "app" or moment.startswith(("board", "map"))
        if table not in ("shared", "handed over") or moment.startswith(("board", "held"))
    ],
)
def test_nothing_on_offer_is_refused_for_who_the_reader_is(group, seat, moment, reader):
    battle = MOMENTS[moment](group)
    client = seat(battle, *READERS[reader])
    refused = refusals(client, battle, *pieces(battle))
    assert not refused, "\n".join(refused)
    _query, page = next(screens(client, battle))
    if ACT_FOR_THEM in page:
        names = {name for button in Controls(page).buttons for name in button}
        assert names & {"command", "option", "allow", "roll", "count", "number"}


def test_a_correction_on_a_shared_phone_asks_for_the_hand_over_and_then_opens(group, seat):
    battle = MOMENTS["board, a squad's turn"](group)
    client = seat(battle, "first", "shared")
    page = client.get(battle.get_absolute_url(), {"panel": "life", "figure": OTHO}).text
    assert "Apply the correction" not in page
    hand_over = next(form for form in filled_forms(page) if "then" in form)
    (correction,) = filled_forms(tap(client, battle, **hand_over).text)
    assert correction["figure"] == OTHO
    before = battle.version
    tap(client, battle, **correction | {"figure": "red:0"})
    assert battle.version == before + 1
    assert history.state_of(battle).figures["red:0"].life == 1


@pytest.mark.parametrize(("who", "told"), [("referee", True), ("organiser", False)])
def test_only_a_referee_who_can_act_for_a_player_is_told_so(group, seat, who, told):
    battle = MOMENTS["held card, the rival's turn"](group)
    page = seat(battle, who, "apart").get(battle.get_absolute_url()).text
    assert "Waiting for Rival" in page
    assert (ACT_FOR_THEM in page) is told


@pytest.mark.parametrize("moment", ["no secret, the alien's turn", "light, the alien's turn"])
@pytest.mark.parametrize(
    ("who", "table", "offered"),
    [
        ("last", "apart", True),
        ("referee", "apart", True),
        ("first", "shared", True),
        ("first", "apart", False),
        ("first", "away", False),
        ("organiser", "apart", False),
    ],
)
def test_the_deck_is_for_those_who_may_play_the_aliens(group, seat, moment, who, table, offered):
    battle = MOMENTS[moment](group)
    client = seat(battle, who, table)
    pages = dict(screens(client, battle, "?panel=deck", "?panel=deck&real=1"))
    assert any("draw-event" in page for page in pages.values()) is offered
    assert any("deal-hand" in page for page in pages.values()) is offered
    tap(client, battle, DealHand())
    battle.refresh_from_db()
    assert history.state_of(battle).deck.dealt is offered
