"""The rules on one page. House rules that a campaign has switched off are left out."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.effects import Ability
from rules.crusade.content.profiles import DREADNOUGHT, Profile
from rules.crusade.content.traits import weapon_traits
from rules.crusade.content.weapons import Weapon
from rules.crusade.lineup import USUAL_POINTS, ObjectivePoints
from rules.crusade.options import Options
from rules.crusade.scoring import value_of
from rules.engine.words import gettext as _
from rules.engine.words import pgettext
from rules.sheets.book.flow import Strip
from rules.sheets.continued import continued, heading, paragraph
from rules.sheets.crusade.profiles import draw_dice, draw_dice_key, profile_table
from rules.sheets.document import Sheet
from rules.sheets.layout import Box
from rules.sheets.page import Page
from rules.sheets.parts import HEADING, draw_banner, draw_heading, draw_label
from rules.sheets.prose import Passage, draw_passages

_ROW = 14


def reference_sheets(
    content: Content, options: Options, points: ObjectivePoints = USUAL_POINTS
) -> list[Sheet]:
    """The page of rules, then whatever ``content`` has of a group's own."""
    first = Sheet(_("Rules on one page"), partial(_draw, options, points))
    return [first, *continued(_("Your group’s own"), _own(content, options))]


def _own(content: Content, options: Options) -> Iterator[Strip]:
    if kinds := [kind for kind in _fielded(content, options) if kind.own]:
        yield heading(_("Profiles"))
        yield from profile_table(kinds, options)
    if weapons := [weapon for weapon in content.weapons if weapon.own]:
        yield heading(_("Weapons"))
        yield from (Strip(24, partial(_draw_weapon, weapon)) for weapon in weapons)
    skills = content.skills if options.veterans else ()
    abilities: list[Ability] = [*skills, *content.equipment, *content.orders]
    for ability in abilities:
        if ability.own:
            yield from (heading(ability.label), paragraph(ability.description))


def _draw_weapon(weapon: Weapon, page: Page, box: Box) -> None:
    name, dice, traits = box.inset(6, 2).columns(146, 80, 290, gap=3)
    page.write(name, weapon.label, 9.5, bold=True)
    draw_dice(page, dice, weapon.dice, 13)
    page.write(traits, " ".join(weapon_traits(weapon)), 7.5)
    page.rule(box.x, box.bottom, box.width, page.palette.line)


def _fielded(content: Content, options: Options) -> list[Profile]:
    return [kind for kind in content.profiles if options.veterans or not kind.terminator]


def _draw(options: Options, points: ObjectivePoints, page: Page, box: Box) -> None:
    banner, box = box.cut_top(56, gap=4)
    draw_banner(page, banner, title=_("Rules on one page"), above="SPACE CRUSADE")
    key, box = box.cut_top(12, gap=2)
    dice, note = key.cut_right(124, gap=6)
    draw_label(
        page, note, _("House rules by Fanfoué. † marks a ruling where the rules are silent.")
    )
    draw_dice_key(page, dice)
    kinds = _fielded(BUILT_IN, options)
    sides = [kind for kind in kinds if not kind.race], [kind for kind in kinds if kind.race]
    profiles, box = box.cut_bottom(HEADING + (1 + max(map(len, sides))) * _ROW, gap=2)
    passages = [*_base_game(), *_house_rules(options), *_campaign(options, points)]
    draw_passages(page, box.columns(1, 1, 1, gap=12), passages)
    columns = draw_heading(page, profiles, _("Profiles")).columns(1, 1, gap=12)
    for column, side in zip(columns, sides, strict=True):
        _draw_profiles(page, column, side, options)


def _draw_profiles(page: Page, box: Box, kinds: list[Profile], options: Options) -> None:
    shares = (112, 22, 30, 16, 22, 34, 44)
    heads, *rows = box.rows(round(box.height / _ROW))
    titles = (
        pgettext("sheet column", "Move"),
        _("Armour"),
        _("LP"),
        _("Points"),
        pgettext("sheet column", "Fire"),
        _("Hand to hand"),
    )
    for cell, title in zip(heads.columns(*shares, gap=1)[1:], titles, strict=True):
        draw_label(page, cell, title, "centre")
    for row, kind in zip(rows, kinds, strict=False):
        page.rule(row.x, row.y, row.width, page.palette.line)
        name, *numbers, fire, melee = row.columns(*shares, gap=1)
        page.write(name, kind.label, 7)
        values = kind.move, kind.armour, kind.life, value_of(kind, options)
        for cell, value in zip(numbers, values, strict=True):
            page.write(cell, str(value), 7.5, bold=True, align="centre")
        draw_dice(page, fire, kind.gun.dice if kind.gun else (), 9.5)
        draw_dice(page, melee, kind.melee, 9.5)


def _passage(title: str, *paragraphs: str) -> Passage:
    return Passage(title, tuple(filter(None, paragraphs)))


def _base_game() -> Iterator[Passage]:
    yield _passage(
        _("A round"),
        _("Each squad plays, then the alien. A figure gets one move and one attack, in any order."),
        _("Marines: equipment and one order at most, then the figures."),
        _("Alien: an event card, then figures and blips, then up to 6 reinforcements."),
    )
    yield _passage(
        _("Moving"),
        _("Diagonals count as one step. Pass through friends, but stop on a free square."),
        _("Opening a door is free. A blip moves 5, and is revealed once a marine sees it."),
    )
    yield _passage(
        _("Firing"),
        _("Any range, centre to centre. Walls, closed doors and figures block the shot."),
        _("LP lost = total − armour. A re-rolled die keeps its new face."),
        _("Assault cannon: split the total between targets in sight."),
        _(
            "Missile launcher: the total on one square, the higher die on the 8 around it. "
            "Friends are hit too."
        ),
        _("Plasma gun: the total on everyone in a row, column or diagonal, friends too."),
    )
    yield _passage(
        _("Hand to hand"),
        _(
            "Adjacent figures, not diagonally. Both roll, and the lower total loses the "
            "difference in LP. Armour does not count."
        ),
    )
    yield _passage(
        DREADNOUGHT.label,
        _(
            "It covers 2×2 squares and never moves diagonally. "
            "It fires up to three weapons, or fights."
        ),
    )


def _house_rules(options: Options) -> Iterator[Passage]:
    if options.facing:
        yield _passage(
            _("Facing"),
            _("A figure sees a 90° cone. Arcs do not apply against the dreadnought."),
            _("Blips and reinforcements are placed as if marines saw all round.")
            if options.tokens_ignore_facing
            else _("Blips and reinforcements may be placed outside the marines' cones."),
            _(
                "Front: the target may force one white die of a shot to be re-rolled, unless the "
                "firer has a Targeter."
            ),
            _("Side: the attacker wins a tied fight, for 1 LP†."),
            _(
                "Rear: armour −1 against shots, or a re-roll against a gretchin. In a fight, the "
                "attacker wins ties and cannot be hurt."
            ),
        )
    if options.aimed_fire:
        yield _passage(
            _("Aimed fire"),
            _(
                "A figure that does not move this turn re-rolls one die, on top of a Targeter's. "
                "The dreadnought never aims."
            ),
            _("Aiming also cancels the forced re-roll.")
            if options.aiming_cancels_forced_reroll
            else "",
        )
    if options.snap_fire:
        yield _passage(
            _("Snap fire"),
            _(
                "A figure that did not attack in its turn must take one free shot at the first "
                "enemy that enters its view or fires."
            ),
            _("Any step that ends in view draws the shot.") if options.snap_on_any_step else "",
            _("One target, hit from the front. A total of 1 or more ends its move."),
        )
    if options.grouped_fire:
        yield _passage(
            _("Grouped fire"),
            _("Adjacent bolters may fire together at one target: one white die each, plus one."),
        )
    if options.rapid_fire:
        yield _passage(
            _("Rapid fire"),
            _("A bolter or storm bolter may give each of its two dice to a different target."),
        )
    if options.veterans:
        entry = _("%(skill)s: %(effect)s")
        yield _passage(
            _("Veteran skills"),
            *(
                entry % {"skill": talent.label, "effect": talent.description}
                for talent in BUILT_IN.skills
            ),
        )


def _campaign(options: Options, points: ObjectivePoints) -> Iterator[Passage]:
    yield _passage(
        _("Scoring"),
        _("A marine who is not in his own claw when the mission ends is lost."),
        _(
            "Squad: kills, +%(primary)d for the primary mission, +%(secondary)d for the "
            "secondary, less its losses."
        )
        % asdict(points),
        _(
            "Alien: marines lost, +%(primary)d if nobody achieved the primary, +%(secondary)d if "
            "nobody achieved an announced secondary."
        )
        % asdict(points),
        _("Each veteran lost gives the alien 5 more.") if options.veterans else "",
    )
    yield _passage(
        _("Campaign"),
        _("The best score gains a rank; a tie promotes nobody†. The top rank wins the campaign."),
        _("1, 2 or 3 badges from 11, 31 or 51 points. Marks of Chaos from 30, 61 or 81."),
        _("Four badges or marks buy any rank but the top one."),
        _("A score that earns no badge or mark resets rank and awards.")
        if options.low_score_resets
        else "",
        _("A commander's death resets the squad's rank and badges.")
        if options.commander_death_resets
        else "",
    )
    if options.veterans:
        yield _passage(
            _("Careers"),
            _(
                "A surviving marine gains a skill. A veteran keeps it, swaps it, or gives it up "
                "for Terminator armour. A Terminator can earn a skill too."
            ),
            _("The commander pays instead: 3 badges for a skill, 5 for the armour."),
        )
