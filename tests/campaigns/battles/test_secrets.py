"""Two battles that differ only in their secrets send a marine player the same bytes."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaigns.battles import history, log
from campaigns.battles.crusade.board.corrections import BOARD_CORRECTIONS
from campaigns.battles.crusade.corrections import CORRECTIONS
from campaigns.battles.crusade.panels import PANELS
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import LayBlips, MoveBlip, Reinforce, Token, Turn
from rules.crusade.battle.deck.commands import DealHand, DrawEvent, PlayHeld
from rules.crusade.battle.state import begin
from rules.crusade.board.mission import Destroy, Mission, Tokens
from rules.crusade.board.plan import CLAWS, VOID, Area, Facing, Plan
from rules.crusade.content.profiles import ANDROID, ORK
from rules.crusade.event_cards import DECK, EventCard
from rules.engine.questions import Lot
from rules.engine.responders import likely_answer
from tests.campaigns.battles.hidden import RANKED, TRAP, seated, sent
from tests.campaigns.battles.table import REX, play, tap

SECRETS = ((ORK, TRAP), (ANDROID, EventCard.LURE_OF_CHAOS))
"""In each battle, the blip that is laid and the card that is held."""
LURKING = (1, 2)
TOKENS = ((Tokens(ORK, 1), Tokens(ANDROID, 1)),)


def ambush():
    """Rex faces east in a hall, with his back to the blip's square. The last row is unseen."""
    hall = ["." * 10 + CLAWS[0]] * 5
    mission = Mission(
        name="Hall",
        plan=Plan(floor=(*hall, VOID * 11, "." * 10 + VOID), boards=(Area(0, 0, 10, 7),)),
        primary=Destroy(kinds=(ORK,), count=9),
        blips=TOKENS,
        reinforcements=TOKENS,
    )
    state = begin(replace(RANKED, mission=mission))
    figures = {
        name: replace(figure, square=(6, row), facing=Facing.EAST)
        for row, (name, figure) in enumerate(state.figures.items())
    }
    return replace(state, figures=figures, board=replace(state.board, entered=((0, REX),)))


def hide(battle, kind, card):
    def lot(question):
        return (DECK.index(card),) if isinstance(question, Lot) else None

    log.submit(battle, DealHand(), responders=[lot])
    outcome = log.submit(battle, LayBlips((Token(kind, LURKING),)))
    while not outcome.done:
        outcome = log.allow(battle)
    state = history.state_of(battle)
    assert (state.deck.held, state.board.blips["blip-1"].kind) == ((card,), kind)


@pytest.fixture
def alien(group, add_member):
    return add_member(group, "Alien")


@pytest.fixture
def twins(group, organiser, alien):
    battles = [seated(group, ambush(), organiser, alien) for _secret in SECRETS]
    for battle, secret in zip(battles, SECRETS, strict=True):
        hide(battle, *secret)
    return battles


@pytest.fixture
def marine(signed_in, organiser):
    return signed_in(organiser)


def everything(client, battle, *, panels=False):
    home = battle.get_absolute_url()
    addresses = [home, f"{home}since/0/", reverse("battles:log", args=[battle.pk])]
    if panels:
        names = (*PANELS, *CORRECTIONS, *BOARD_CORRECTIONS, "menu", "lay", "reinforce", "scanner")
        addresses += [f"{home}?panel={name}" for name in names]
        addresses += [reverse("battles:abandon", args=[battle.pk])]
        addresses += [
            f"{home}?{chosen}"
            for chosen in (
                "panel=deck&real=1",
                "figure=blip-1",
                "tap=1,2",
                f"figure={REX}",
                f"figure={REX}&to=3,2",
                f"figure={REX}&target=blip-1",
                "figure=red:3&aiming=1&weapon=missile-launcher&square=1,2",
            )
        ]
    pages = {each.replace(home, ""): sent(client.get(each), battle) for each in addresses}
    assert {status for status, _text in pages.values()} <= {200, 403}
    return pages


def assert_alike(client, twins, **options):
    one, other = (everything(client, battle, **options) for battle in twins)
    for address, page in one.items():
        assert page == other[address], address


def test_the_alien_player_can_tell_the_two_battles_apart(signed_in, alien, twins):
    one, other = (everything(signed_in(alien), battle) for battle in twins)
    assert all(one[address] != other[address] for address in one)


def test_every_page_is_alike_for_a_marine_and_for_a_spectator(marine, signed_in, player, twins):
    assert_alike(marine, twins, panels=True)
    assert_alike(signed_in(player), twins)


def test_the_alien_turn_tells_nothing(marine, twins):
    for battle in twins:
        play(battle, cmd.EndTurn(), DrawEvent(EventCard.WEAPONS_JAMMED))
        play(battle, MoveBlip("blip-1", ((2, 2),)))
    assert_alike(marine, twins, panels=True)


def test_a_refused_command_of_the_aliens_tells_nothing(marine, twins):
    for battle, (kind, _card) in zip(twins, SECRETS, strict=True):
        assert log.submit(battle, Reinforce((Token(kind, (0, 0)),))).refusal
    assert_alike(marine, twins)


def test_undone_and_cancelled_entries_tell_nothing(marine, twins):
    for battle, (_kind, card) in zip(twins, SECRETS, strict=True):
        log.submit(battle, Turn(REX, Facing.WEST), responders=[likely_answer])
        assert not history.state_of(battle).board.blips
        log.undo(battle)
        log.submit(battle, PlayHeld(card))
        log.cancel(battle)
    assert_alike(marine, twins)


@pytest.mark.parametrize(
    "attempt",
    [
        {"command": PlayHeld(TRAP)},
        {"command": DrawEvent(TRAP)},
        {"command": LayBlips((Token(ORK, (0, 0)),))},
        {"command": MoveBlip("blip-1", ((2, 2),))},
        {"command": cmd.RevealBlip("blip-1", reason="Just looking")},
        {"command": cmd.Fire(REX, "blip-1")},
        {"command": cmd.Reveal(ORK)},
        {"panel": "add", "kind": "ork", "reason": "Just looking"},
        {"undo": ""},
        {"undo": "0"},
        {"device": "show"},
    ],
)
def test_a_marines_attempts_are_refused_alike(marine, twins, attempt):
    version = twins[0].version
    one, other = (sent(tap(marine, battle, **attempt), battle) for battle in twins)
    assert one == other
    assert [battle.version for battle in twins] == [version, version]


def test_a_marine_cannot_look_and_take_it_back(marine, signed_in, alien, twins):
    battle = twins[0]
    play(battle, Turn(REX, Facing.WEST))
    assert "only the alien player can" in tap(marine, battle, undo="").text
    assert not history.state_of(battle).board.blips
    tap(signed_in(alien), battle, undo="")
    assert "only the alien player can" in tap(marine, battle, redo="").text
    assert history.state_of(battle).board.blips


def test_a_secret_question_is_neither_shown_nor_answered(marine, twins):
    for battle in twins:
        play(battle, cmd.EndTurn())
        outcome = log.submit(battle, DrawEvent(EventCard.RE_DEPLOY))
        while not outcome.question.secret:
            outcome = log.answer(battle, likely_answer(outcome.question))
        version = battle.version
        tap(marine, battle, option=outcome.question.options[0].value)
        assert battle.version == version
    assert_alike(marine, twins)


def test_one_tablet_is_handed_over_for_a_scan_and_for_a_secret_question(group, marine, organiser):
    def kinds(response):
        return [blip.kind for blip in response.context["state"].board.blips.values()]

    battle = seated(group, ambush(), organiser, None)
    lay = LayBlips((Token(ORK, (1, 6)), Token(ANDROID, (2, 6))))
    assert "Hand over the device first" in tap(marine, battle, lay).text
    tap(marine, battle, device="show")
    assert kinds(tap(marine, battle, lay)) == [None, None]
    tap(marine, battle, cmd.EndTurn())
    assert kinds(tap(marine, battle, device="show")) == [ORK, ANDROID]
    log.submit(battle, DealHand(real=True))
    assert "Which blip" in tap(marine, battle, DrawEvent(EventCard.RE_DEPLOY)).text
    hidden = tap(marine, battle, device="hide")
    assert "Which blip" not in hidden.text
    assert "Hand the device" in hidden.text
    assert "Which blip" in tap(marine, battle, device="show").text


def test_the_secrets_go_when_a_marine_must_choose_in_the_alien_turn(group, marine, organiser):
    battle = seated(group, ambush(), organiser, None)
    hide(battle, *SECRETS[0])
    play(battle, cmd.EndTurn())
    tap(marine, battle, device="show")
    asked = tap(marine, battle, DrawEvent(EventCard.NEW_ORDERS)).context
    assert (asked["question"].player, asked["may_answer"]) == ("red", True)
    assert asked["reader"].blind
    answer = asked["question"].likely
    assert "Hand the device" in tap(marine, battle, option=answer).text
