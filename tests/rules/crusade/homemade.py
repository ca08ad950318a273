"""A group's own content, one declaration of each sort."""

from rules.crusade.content import Content, equipment, orders
from rules.crusade.content import effects as fx
from rules.crusade.content.chapters import Chapter, Emblem
from rules.crusade.content.profiles import Glyph, Profile
from rules.crusade.content.races import Race
from rules.crusade.content.skills import Skill
from rules.crusade.content.weapons import BOLTER, Pattern, Weapon
from rules.crusade.dice import pool

VERMIN = Race(code="own-vermin", name="Vermin")
SPIT = Weapon(code="own-spit", name="100% acid", dice=pool(red=1, white=2), pattern=Pattern.BLAST)
CARBINE = Weapon(code="own-carbine", name="Carbine", dice=pool(white=3), targeted_as=BOLTER)
LURKER = Profile(
    code="own-lurker",
    name="Lurker",
    race=VERMIN,
    move=5,
    armour=1,
    life=2,
    gun=SPIT,
    melee=pool(red=1),
    points=7,
    glyph=Glyph.CLAWS,
    in_box=2,
)
WARY = Skill(code="own-wary", name="Wary", text="Hard to hit.", effects=(fx.Dodges(face=2),))
SPARE_CARBINE = equipment.Equipment(
    code="own-spare", name="Spare carbine", effects=(fx.AlsoFiresAs(BOLTER, CARBINE),)
)
CHARGE = orders.Order(code="own-charge", name="Charge!", effects=(fx.AllowsTurn(1, 0, 2),))
WARDENS = Chapter(
    code="own-wardens",
    name="Moss Wardens",
    colour="#2e6b34",
    trim="#f0e6c8",
    emblem=Emblem.MOON,
    equipment=(equipment.TARGETER, SPARE_CARBINE),
    orders=(orders.FIRE, CHARGE),
)

HOMEMADE = Content.of((VERMIN, SPIT, CARBINE, LURKER, WARY, SPARE_CARBINE, CHARGE, WARDENS))
