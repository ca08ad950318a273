"""``odds``: the exact chances of an attack. It needs no database."""

import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import Any

from django.core.management.base import CommandError, CommandParser

from rules.crusade.arcs import Arc
from rules.crusade.content import BUILT_IN, Content, implied
from rules.crusade.content.skills import HeldSkill
from rules.crusade.matchup import ImpossibleAttackError, Matchup, Mode
from rules.crusade.odds import Odds, odds_of
from rules.crusade.shots import Shot
from rules.engine.chances import percent
from rules.engine.dice import Die
from rules.management import attack
from rules.management.terminal import RulesCommand


class Command(RulesCommand):
    help = "Prints the exact odds of an attack, when each side plays its best re-rolls."
    content = BUILT_IN

    def add_arguments(self, parser: CommandParser) -> None:
        parser.called_from_command_line = False  # Its subparsers copy this as they are made.
        attacks = parser.add_subparsers(dest="mode", required=True)

        fire = attacks.add_parser(Mode.FIRE.value, help="a shot in Space Crusade")
        _add_figures(fire, self.content)
        _add_choice(fire, "--weapon", self.content.weapons, "for a figure that has several")
        fire.add_argument("--aimed", action="store_true", help="the firer has not moved")
        fire.add_argument("--snap", action="store_true", help="a snap shot")
        fire.add_argument("--group", type=int, default=1, metavar="N", help="number of firers")
        fire.add_argument(
            "--targeter",
            action="append_const",
            const=implied.WEAPON_CARD.code,
            dest="attacker_card",
            help="a Targeter covers the weapon",
        )

        melee = attacks.add_parser(Mode.MELEE.value, help="hand to hand in Space Crusade")
        _add_figures(melee, self.content)
        melee.add_argument(
            "--photon-grenades",
            action="store_const",
            const=implied.FIGHT_ORDER.code,
            dest="order",
            help="the order is in play",
        )

        attack.add_flags(attacks.add_parser("attack", help="an attack in Warhammer 40,000"))

    def handle(self, *args: str, **options: Any) -> None:
        if options["mode"] == "attack":
            self.stdout.write(attack.report(options))
            return
        matchup = _matchup(options, self.content)
        try:
            odds = odds_of(matchup.plan())
        except ImpossibleAttackError as error:
            raise CommandError(error) from error
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(odds)))
        else:
            self.stdout.write("\n".join(_as_lines(matchup, odds)))


def _add_figures(parser: ArgumentParser, content: Content) -> None:
    skill, skills = partial(_skill, content), _skill_codes(content)
    for role in ("attacker", "target"):
        _add_choice(parser, f"--{role}", content.profiles, "a profile", required=True)
        parser.add_argument(f"--{role}-skill", type=skill, metavar="SKILL", help=skills)
        _add_choice(parser, f"--{role}-card", content.equipment, "repeatable", action="append")
    _add_choice(parser, "--order", content.orders, "the attacker's")
    _add_choice(parser, "--arc", Arc, "front unless given", default=Arc.FRONT.value)
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _add_choice(
    parser: ArgumentParser, flag: str, members: Iterable[object], note: str, **settings: Any
) -> None:
    choices = [str(member) for member in members]
    parser.add_argument(
        flag,
        choices=choices,
        metavar=flag.rpartition("-")[2].upper(),
        help=f"{note}: {', '.join(choices)}",
        **settings,
    )


def _skill_codes(content: Content) -> str:
    return ", ".join(skill.code for skill in content.held_skills)


def _skill(content: Content, code: str) -> HeldSkill:
    try:
        return content.held_skill(code)
    except ValueError:
        known = _skill_codes(content)
        raise ArgumentTypeError(f"unknown skill {code!r} (choose from {known})") from None


def _matchup(options: dict[str, Any], content: Content) -> Matchup:
    attacker = content.profile(options["attacker"])
    weapon = content.weapon(options["weapon"]) if options.get("weapon") else None
    if weapon:
        weapon = implied.WEAPON_SPELLINGS.get((attacker, weapon), weapon)
    return Matchup(
        mode=Mode(options["mode"]),
        attacker=attacker,
        target=content.profile(options["target"]),
        arc=Arc(options["arc"]),
        weapon=weapon,
        group=options.get("group", 1),
        aimed=options.get("aimed", False),
        snap=options.get("snap", False),
        order=content.order(options["order"]) if options["order"] else None,
        attacker_skill=options["attacker_skill"],
        target_skill=options["target_skill"],
        attacker_cards=frozenset(map(content.card, options["attacker_card"] or ())),
        target_cards=frozenset(map(content.card, options["target_card"] or ())),
        content=content,
    )


def _as_json(odds: Odds) -> dict[str, object]:
    def by_life(chances: tuple[Fraction, ...]) -> dict[str, str]:
        return {str(life): str(chance) for life, chance in enumerate(chances) if chance}

    return {
        "target_wounded": str(odds.target_wounded),
        "attacker_wounded": str(odds.attacker_wounded),
        "target_loses": by_life(odds.target_loses),
        "attacker_loses": by_life(odds.attacker_loses),
    }


def _as_lines(matchup: Matchup, odds: Odds) -> Iterator[str]:
    combat = matchup.plan()
    attacker, target = matchup.attacker.label, matchup.target.label
    if isinstance(combat, Shot):
        yield f"{attacker} ({_dice(combat.dice)}) fires at {target}"
    else:
        offence, defence = _dice(combat.attacker.dice), _dice(combat.defender.dice)
        yield f"{attacker} ({offence}) fights {target} ({defence})"
    yield from (f"  {reason.text}" for reason in combat.why.reasons)
    yield f"Target wounded: {percent(odds.target_wounded)} ({odds.target_wounded})"
    if not isinstance(combat, Shot):
        yield f"Attacker wounded: {percent(odds.attacker_wounded)} ({odds.attacker_wounded})"


def _dice(dice: tuple[Die, ...]) -> str:
    counts = (f"{dice.count(die)} {die.name}" for die in dict.fromkeys(dice))
    return " + ".join(counts) or "no dice"
