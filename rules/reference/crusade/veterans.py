"""Fanfoué's veterans: their skills, their careers and Terminator armour."""

from functools import partial

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from rules.crusade.content import BUILT_IN
from rules.crusade.content.skills import Skill
from rules.reference.crusade import tables
from rules.reference.crusade.options import option
from rules.reference.entries import Entry, Part, Point, ruling

_VETERANS = Entry(
    "veterans",
    _("Veteran skills"),
    (
        Point(_("A veteran is a figure with one of the skills below. Nobody ever holds two.")),
        Point(_("The alien player scores 5 extra points for each veteran killed.")),
        ruling(
            _(
                "Those 5 points are not taken from the squad, which loses just the figure's "
                "normal value."
            )
        ),
        option("veterans"),
    ),
)

_XENOS_HUNTER = Entry(
    "xenos-hunter",
    _("Xenos Hunter"),
    (
        Point(
            _(
                "Choose a race when the skill is gained. Every shot or fight against that "
                "race gives him one re-roll."
            )
        ),
        ruling(
            _(
                "Choose among gretchins, orks, chaos marines (with their commander), "
                "androids, genestealers and the dreadnought. It does not matter who started "
                "the fight."
            )
        ),
    ),
)

_CAUTIOUS = Entry(
    "cautious",
    _("Cautious"),
    (
        Point(
            _(
                "He can move in full view without setting off snap fire. A shot or a blow at "
                "his side is resolved as if it came from the front."
            )
        ),
        ruling(
            _(
                "Attacking gives him away: a watcher who can see him shoots when he fires or "
                "starts a fight."
            )
        ),
    ),
)

_CALM = Entry(
    "calm",
    _("Calm"),
    (
        Point(
            _(
                "He chooses whether to take a snap shot. He can also aim after moving, if he "
                "leaves 2 squares of his Move unused: up to 4 squares with Move 6, up to 2 "
                "with Move 4."
            )
        ),
        ruling(_("If he lets a target go, he stays on watch for the next.")),
    ),
)

_LIGHTNING_REFLEXES = Entry(
    "lightning-reflexes",
    _("Lightning Reflexes"),
    (
        Point(
            _(
                "Whenever he is about to lose LP, roll a red die. A 3 is a dodge: move him to "
                "a free square next to his own. Hemmed in, he cannot dodge."
            )
        ),
        Point(_("Shots from the rear meet his full armour.")),
        ruling(
            _(
                "A dodge avoids the whole attack, however many LP were at stake, and the step "
                "does not set off snap fire."
            )
        ),
    ),
)

_COUNTER_ATTACK = Entry(
    "counter-attack",
    _("Counter-attack"),
    (
        Point(
            _(
                "He can shoot back at an enemy who fires on him, once a turn. In a fight, "
                "equal totals wound his opponent."
            )
        ),
        ruling(
            _(
                "He must survive the shot, and have a ranged weapon and a clear line, "
                "whichever way he faces. He can choose to save the return shot, and gets it "
                "back when his own turn starts."
            )
        ),
        ruling(
            _(
                "The return shot strikes only the enemy who fired, in the arc that it really "
                "shows. A snap shot can be returned; a return shot cannot."
            )
        ),
        ruling(_("Being caught in an enemy's blast or beam counts as being fired on.")),
        ruling(
            _(
                "A tie costs his opponent 1 LP if he is the attacker, or is attacked from the "
                "front. Attacked from the side, both of them lose 1 LP. Attacked from the "
                "rear, he alone does."
            )
        ),
    ),
)

_OWN_SKILLS = Entry(
    "own-skills",
    _("A group's own skills"),
    (
        ruling(
            _(
                "Re-rolls and extra dice add up with those of cards. Of several armours or "
                "moves, the best counts. In grouped fire, each skill gives its re-rolls once, "
                "however many firers have it."
            )
        ),
        ruling(
            _(
                "A weapon that doubles as another fires as one or the other in an attack, a snap "
                "shot or a return shot."
            )
        ),
        ruling(
            _(
                "A skill that is words alone still makes a veteran. The app shows the words, and "
                "the players apply them."
            )
        ),
    ),
)

_CAREERS = Entry(
    "careers",
    _("Careers"),
    (
        Point(_("A marine or Terminator with no skill earns one by surviving a mission.")),
        Point(
            _(
                "A veteran who survives again has three choices: stay as he is, change his "
                "skill, or trade it for Terminator armour."
            )
        ),
        Point(_("Skill and armour die with their owner. An ordinary marine takes his place.")),
        ruling(
            _(
                "Skills are picked by the player, not rolled. The three choices come back "
                "after every mission survived; a veteran Terminator has the first two."
            )
        ),
        ruling(_("Being left on the board, or lured by Chaos, ends a career just as death does.")),
        ruling(
            _(
                "A reward is one marine's, for the mission that earned it, and never passes to "
                "his replacement. The dead are remembered on the squad's roll of honour."
            )
        ),
        ruling(
            _(
                "Make every choice before the app referees the squad's next mission. A typed "
                "result need not wait: a marine who is owed a skill counts as a veteran in it, "
                "and his choice can be entered afterwards."
            )
        ),
    ),
)

_TERMINATORS = Entry(
    "terminators",
    _("Terminators"),
    (
        Point(
            _(
                "Terminator armour comes with a power glove and a storm bolter, which can use "
                "rapid fire. A marine gives up his skill for it; a commander pays in badges."
            )
        ),
        ruling(
            _(
                "A Terminator cannot change weapons. His value is that of a bolter marine, or "
                "of a commander if he is one."
            )
        ),
        option("terminator_points"),
        option("terminator_commander_points"),
    ),
    items=partial(tables.terminators, BUILT_IN),
)

_EXPLAINED = {
    each.id: each
    for each in (_XENOS_HUNTER, _CAUTIOUS, _CALM, _LIGHTNING_REFLEXES, _COUNTER_ATTACK)
}


def _entry(skill: Skill) -> Entry:
    """A skill that has no entry above is explained by its own words."""
    words = lazy(skill.worded, str)
    return _EXPLAINED.get(skill.rule) or Entry(
        skill.rule, words(skill.name), (Point(words(skill.text)),)
    )


PART = Part(
    _("Veterans"), (_VETERANS, *map(_entry, BUILT_IN.skills), _OWN_SKILLS, _CAREERS, _TERMINATORS)
)
