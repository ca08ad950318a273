"""Two invented armies, so that a newcomer can play at once: one shoots, the other closes in.

Their rules have names and effects but no text, so that each reader sees them in his own language.
"""

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.armies import Army, Keyword, Model, Role, Unit, Weapon, WeaponType
from rules.klaisus.effects.effect import Effect, Reach, Step, Trigger, Until, When, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Power, Rule, Stratagem
from rules.klaisus.phases import Phase

_INFANTRY = (Keyword.INFANTRY.value,)
_CHARACTER = (*_INFANTRY, Keyword.CHARACTER.value)
_PSYKER = (*_CHARACTER, Keyword.PSYKER.value)


def sample_armies() -> tuple[Army, Army]:
    """Named in the current language. The second has the higher Power Level."""
    return _wardens(), _reavers()


def _gun(
    name: str, type: WeaponType, range: int, shots: str, strength: str, ap: int, damage: str = "1"
) -> Weapon:
    return Weapon(
        name=name, type=type, range=range, shots=shots, strength=strength, ap=ap, damage=damage
    )


def _blade(name: str, strength: str, ap: int, damage: str = "1") -> Weapon:
    return Weapon(name=name, type=WeaponType.MELEE, strength=strength, ap=ap, damage=damage)


def _with(weapon: Weapon, effect: Effect) -> Weapon:
    return replace(weapon, rule=Rule(effects=(effect,)))


def _able(unit: Unit, name: str, effect: Effect, phase: Phase | None = None) -> Unit:
    return replace(unit, abilities=(Rule(name=name, effects=(effect,), phase=phase),))


def _knowing(unit: Unit, name: str, inches: int, effect: Effect) -> Unit:
    power = Power(name=name, warp_charge=6, range=inches, effects=(effect,))
    return replace(unit, powers=(power,))


def _unit(name: str, level: int, role: Role, keywords: tuple[str, ...], *models: Model) -> Unit:
    return Unit(name=name, power_level=level, role=role, keywords=keywords, models=models)


def _wardens() -> Army:
    rifle = _gun(_("Coil rifle"), WeaponType.RAPID_FIRE, 24, "1", "4", 0)
    pistol = _gun(_("Coil pistol"), WeaponType.PISTOL, 12, "1", "4", 0)
    grenade = _gun(_("Shard grenade"), WeaponType.GRENADE, 6, "D6", "3", 0)
    repeater = _gun(_("Tripod repeater"), WeaponType.HEAVY, 36, "3", "5", -1)
    lance = _gun(_("Survey lance"), WeaponType.HEAVY, 42, "1", "8", -3, "D3")
    lance = replace(lance, profile_of=lance.name)
    overheats = Effect(Kind.BEARER_SLAIN, on=Trigger(step=Step.HIT, face=1, or_less=True))
    hot = _with(replace(lance, name=_("Survey lance, overcharged"), damage="3"), overheats)
    scattergun = _gun(_("Airlock gun"), WeaponType.ASSAULT, 12, "2", "5", 0)
    sabre = _blade(_("Arc sabre"), "+1", -2)
    maul = _with(_blade(_("Hatch maul"), "x2", -2, "2"), Effect(Kind.HIT_MODIFIER, "-1"))
    staff = _blade(_("Sextant staff"), "+1", -1, "D3")
    warden = Model(
        name=_("Warden"),
        base=25,
        move=6,
        weapon_skill=4,
        ballistic_skill=3,
        strength=3,
        toughness=4,
        wounds=1,
        attacks="1",
        leadership=7,
        save=4,
        weapons=(rifle, grenade),
    )
    sergeant = replace(
        warden, name=_("Warden sergeant"), attacks="2", leadership=8, weapons=(pistol, sabre)
    )
    gunner = replace(warden, name=_("Warden gunner"), base=32, weapons=(repeater, pistol))
    lancer = replace(warden, name=_("Lancer"), base=32, count=4, weapons=(lance, hot, pistol))
    veteran = replace(
        warden, base=32, weapon_skill=3, strength=4, attacks="2", leadership=8, save=3
    )
    breacher = replace(veteran, name=_("Breacher"), count=5, move=5, wounds=2, invulnerable=5)
    breacher = replace(breacher, base=40, weapons=(scattergun, maul))
    castellan = replace(veteran, name=_("Castellan"), weapon_skill=2, wounds=5, attacks="4")
    castellan = replace(castellan, leadership=9, invulnerable=4, weapons=(pistol, sabre, grenade))
    seer = replace(veteran, name=_("Eclipse seer"), wounds=4, save=4, casts=1, denials=1)
    seer = replace(seer, weapons=(pistol, staff))
    patrol = (sergeant, replace(warden, count=8), gunner)
    watch = replace(warden, name=_("Watchman"), count=8, ballistic_skill=4, save=5)
    near, friend = Reach(whom=Whom.AURA, inches=6), Reach(whom=Whom.CHOSEN, inches=18)
    ranging = Effect(Kind.HIT_REROLL, "ones", when=When(weapons=(lance.name,)), to=near)
    veil = Effect(Kind.TO_BE_HIT, "-1", when=When(melee=False), to=friend, until=Until.NEXT_PHASE)
    volley = Effect(Kind.RAPID_FIRE_AT_FULL_RANGE, until=Until.END_OF_PHASE)
    return Army(
        name=_("Crater Wardens"),
        units=(
            _able(
                _unit(castellan.name, 6, Role.HQ, _CHARACTER, castellan),
                _("Ranging orders"),
                ranging,
            ),
            _knowing(_unit(seer.name, 5, Role.HQ, _PSYKER, seer), _("Veil of shadow"), 18, veil),
            _unit(_("Dawn patrol"), 10, Role.TROOPS, _INFANTRY, *patrol),
            _unit(_("Dusk patrol"), 10, Role.TROOPS, _INFANTRY, *patrol),
            _unit(_("Breachers"), 12, Role.ELITES, _INFANTRY, breacher),
            _unit(_("Lance team"), 9, Role.HEAVY_SUPPORT, _INFANTRY, sergeant, lancer),
        ),
        sentries=_unit(_("Perimeter watch"), 5, Role.TROOPS, _INFANTRY, watch),
        stratagems=(Stratagem(name=_("Long volley"), phase=Phase.SHOOTING, effects=(volley,)),),
    )


def _reavers() -> Army:
    carbine = _gun(_("Rivet carbine"), WeaponType.ASSAULT, 18, "2", "3", 0)
    rifle = _gun(_("Salvaged rifle"), WeaponType.RAPID_FIRE, 24, "1", "4", 0)
    pistol = _gun(_("Rivet pistol"), WeaponType.PISTOL, 12, "1", "4", 0)
    charge = _gun(_("Quarry charge"), WeaponType.GRENADE, 6, "D3", "5", -1)
    torch = _gun(_("Slag torch"), WeaponType.ASSAULT, 8, "D6", "4", -1)
    torch = _with(torch, Effect(Kind.AUTO_HIT))
    mortar = _gun(_("Ore thrower"), WeaponType.HEAVY, 30, "D3", "6", -1, "2")
    hook = _blade(_("Salvage hook"), "User", -1)
    drill = _blade(_("Rock drill"), "+2", -2, "D3")
    reaver = Model(
        name=_("Reaver"),
        move=6,
        weapon_skill=4,
        ballistic_skill=4,
        strength=4,
        toughness=4,
        wounds=1,
        attacks="2",
        leadership=7,
        save=4,
        weapons=(carbine, charge),
    )
    boss = replace(reaver, name=_("Shift boss"), attacks="3", leadership=8, weapons=(pistol, hook))
    burner = replace(reaver, name=_("Burner"), weapons=(torch,))
    leaper = replace(reaver, name=_("Leaper"), count=5, move=12, weapons=(pistol, hook))
    brute = replace(reaver, name=_("Pit brute"), count=3, move=5, strength=5, toughness=5, wounds=3)
    brute = replace(brute, base=50, leadership=8, ignore_wounds=6, weapons=(mortar, hook))
    queen = replace(boss, name=_("Scrap queen"), weapon_skill=2, wounds=5, attacks="4", save=3)
    queen = replace(queen, base=40, leadership=9, invulnerable=5, weapons=(pistol, drill))
    witch = replace(boss, name=_("Dust witch"), wounds=4, attacks="2", casts=1, denials=1)
    witch = replace(witch, invulnerable=5)
    gang = (boss, replace(reaver, count=10), burner)
    lookout = replace(
        reaver, name=_("Lookout"), base=25, count=10, attacks="1", save=6, weapons=(rifle,)
    )
    gunhand = replace(reaver, name=_("Scavenger"), base=25, count=5, attacks="1", weapons=(rifle,))
    foe = Reach(whom=Whom.CHOSEN, enemy=True, inches=12)
    storm = Effect(Kind.SUFFERS_MORTAL_WOUNDS, "D3", to=foe, until=Until.END_OF_PHASE)
    patched = Effect(Kind.MODELS_RETURN, "5")
    frenzy = Effect(Kind.ATTACKS_MODIFIER, "+1", until=Until.END_OF_PHASE)
    return Army(
        name=_("Slag Reavers"),
        units=(
            _unit(queen.name, 6, Role.HQ, _CHARACTER, queen),
            _knowing(_unit(witch.name, 5, Role.HQ, _PSYKER, witch), _("Grit storm"), 12, storm),
            _unit(_("Furnace gang"), 11, Role.TROOPS, _INFANTRY, *gang),
            _unit(_("Cinder gang"), 11, Role.TROOPS, _INFANTRY, *gang),
            _able(
                _unit(_("Scavengers"), 4, Role.TROOPS, _INFANTRY, gunhand), _("Patched up"), patched
            ),
            _unit(_("Leapers"), 7, Role.FAST_ATTACK, (*_INFANTRY, Keyword.FLY.value), leaper),
            _unit(_("Pit brutes"), 10, Role.HEAVY_SUPPORT, _INFANTRY, brute),
        ),
        sentries=_unit(_("Lookouts"), 5, Role.TROOPS, _INFANTRY, lookout),
        stratagems=(Stratagem(name=_("Double shift"), phase=Phase.FIGHT, effects=(frenzy,)),),
    )
