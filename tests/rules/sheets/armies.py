"""Armies and musters to print."""

from msgspec.structs import replace

from rules.klaisus.armies import MAX_NAME_LENGTH, Army, Model, Role, Unit, Weapon, WeaponType
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Power, Reminder, Rule, Stratagem
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Force, Muster, OwnRules, Scenario
from rules.klaisus.samples import sample_armies

RIFLE = Weapon(name="Rifle", type=WeaponType.RAPID_FIRE, range=24, strength="3")
GUARD = Model(
    name="Guard",
    move=6,
    weapon_skill=4,
    ballistic_skill=None,
    strength=3,
    toughness=5,
    wounds=1,
    attacks="D3",
    leadership=7,
    save=5,
    weapons=(RIFLE,),
)
HALF_READ = Rule(
    name="Feral",
    text="It strikes first. It <howls> at dawn.",
    effects=(Effect(Kind.FIGHTS_FIRST),),
    reminders=(Reminder("It <howls> at dawn."),),
)


def unit(name, *models, **details):
    return Unit(name=name, power_level=4, role=Role.TROOPS, models=models, **details)


def army(*units):
    return Army(name="Brother <Rex> & Łukasz", units=units)


def with_rules(text="Old lore."):
    """An army that has each sort of rule, with this text for its power and its stratagem."""
    words = {"text": text, "reminders": (Reminder(text),)}
    seers = unit("Seers", GUARD, abilities=(HALF_READ,), powers=(Power(name="Omen", **words),))
    return replace(army(seers), stratagems=(Stratagem(name="Feint", cost=2, **words),))


def horde(kinds, wounds=2):
    """Sixty models with thirty weapon profiles between them, and every name as long as can be."""

    def name(number):
        return f"{number} {'Щитоносец дальнего дозора ' * 4}"[: MAX_NAME_LENGTH - 1] + "Ж"

    guns = [replace(RIFLE, name=name(n), auto_hit=True) for n in range(30)]
    models = [
        replace(
            GUARD,
            name=name(n),
            count=60 // kinds,
            wounds=wounds,
            weapons=tuple(guns[n % 30 :: kinds]),
        )
        for n in range(kinds)
    ]
    return unit("Ж" * MAX_NAME_LENGTH, *models, keywords=("ПЕХОТА",) * 20, notes="Заметка. " * 60)


def muster(scenario, attacker=None, **changes):
    wardens, reavers = sample_armies()
    usual = Muster(
        scenario=scenario,
        own=OwnRules() if scenario is Scenario.OWN else None,
        layout=mission_for(scenario).layout,
        attacker=Force(player="Camille", army=attacker or reavers, reroll=True),
        defender=Force(player="Фёдор", army=wardens),
    )
    return replace(usual, **changes)
