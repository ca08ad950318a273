"""Rolling a strike: attacks, hits, wounds and what their dice trigger, then saves and damage."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.engine.questions import BaseQuestion
from rules.engine.words import gettext as _
from rules.klaisus.attacks import Need
from rules.klaisus.battle import dice, grounds
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.backfires import Backfire, HitDice, backfires
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.dice import ask, each, total
from rules.klaisus.battle.events.attack_effects import EffectsApplied, Triggered, WeaponSpent
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import Figure
from rules.klaisus.battle.strikes import Pool, Strike
from rules.klaisus.battle.weapons import weapon_name
from rules.klaisus.battle.wounds import Saves, Victim
from rules.klaisus.effects.effect import Step
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.instructions import sentences
from rules.klaisus.rolling import Rolled, roll_failures, sort_successes
from rules.klaisus.volleys import ONE, Blow, OnHit, OnWound, Throw, save_against

_PLAIN_HIT = OnHit(faces=range(0))


def resolve(
    act: Act, strike: Strike, groups: Sequence[Group], first: Sequence[str] = ()
) -> list[Backfire]:
    """Models like those named ``first`` take the wounds before the others.

    The harm to the bearers is returned, to be suffered once all the unit's attacks are made.
    """
    victim, harm = Victim(act, strike.target, by=strike.unit.id), []
    victim.put_first([model for model in strike.target.living if model.id in first])
    for pool in strike.pools(groups):
        if victim.unit.living:
            harm += _Attack(act, strike, pool, victim).roll()
    _spend(act, strike, groups)
    return harm


def record(act: Act, strike: Strike, groups: Sequence[Group]) -> list[Backfire]:
    """What is left to do for attacks whose dice were all rolled at the table."""
    pools = strike.pools(groups)
    _announce(act, pools)
    _spend(act, strike, groups)
    return [one for pool in pools for one in backfires(act, strike.unit, pool)]


def _spend(act: Act, strike: Strike, groups: Sequence[Group]) -> None:
    """Use up the weapons that serve once a battle."""
    for group in groups:
        once = strike.wielder.granted(Kind.ONCE_A_BATTLE, group, strike.target)
        if once and strike.pool(group).volley.weapons:
            for key in dict.fromkeys(act.state.unit_of(model.id).id for model in group.models):
                own = tuple(m for m in ids(group.models) if act.state.unit_of(m).id == key)
                act.emit(WeaponSpent(key, own, group.weapon.name))


def _announce(act: Act, pools: Sequence[Pool]) -> None:
    """Log the effects that need no trigger."""
    acted = dict.fromkeys(named for pool in pools for named in pool.acted)
    if standing := tuple(named for named in acted if named.effect.on is None):
        act.emit(EffectsApplied(standing))


class _Attack:
    """One pool's dice, and what they have come to so far."""

    def __init__(self, act: Act, strike: Strike, pool: Pool, victim: Victim) -> None:
        self.act, self.strike, self.pool, self.victim = act, strike, pool, victim
        self.volley = pool.volley
        self.hit_dice: list[HitDice] = []
        self.hits = self.mortal_wounds = 0
        self.wounds: Counter[Blow | None] = Counter()

    def roll(self) -> list[Backfire]:
        act, strike, volley = self.act, self.strike, self.volley
        attacks, owners = self._attacks()
        band = strike.unit.is_band
        act.emit(
            ev.Attacked(
                strike.unit.id, strike.target.id, self.pool.name, attacks, volley.cover, band
            )
        )
        _announce(act, [self.pool])
        further, owners = self._to_hit("hit", attacks, owners)
        if further:
            self._to_hit("further", further, owners)
        harm = backfires(act, strike.unit, self.pool, self.hit_dice)
        if self.hits and (volley.blow or volley.on_wound):
            self._to_wound()
        for blow in volley.blows:
            if self.wounds[blow] and self.victim.unit.living:
                self._inflict(blow)
        if self.mortal_wounds and self.victim.unit.living:
            act.emit(ev.MortallyWounded(strike.target.id, self.mortal_wounds))
            targets = self.pool.targets
            self.victim.suffer(self.mortal_wounds, Throw(ONE), lambda model: targets[model.kind])
        return harm

    def _step(self, key: str, prompt: str, hint: str) -> BaseQuestion:
        unit, target = self.strike.unit, self.strike.target
        names = {"unit": unit.name, "weapon": weapon_name(self.pool.name), "target": target.name}
        return ask(unit.side, key, prompt % names, hint, (unit.id, target.id))

    def _attacks(self) -> tuple[int, list[Figure]]:
        """Their number and, if they can harm their bearers, who makes each."""
        volley = self.volley
        hint = grounds.to_number(self.pool)
        asking = self._step("attacks", _("%(unit)s, %(weapon)s: number of attacks"), hint)
        if not volley.harms_bearer and volley.shots == Throw(volley.shots.amount):
            amount = volley.shots.amount
            return total(self.act, ev.Quantity.ATTACKS, asking, amount, volley.weapons), []
        shots = each(self.act, ev.Quantity.ATTACKS, asking, volley.shots, volley.weapons)
        bearers = (model for model in self.pool.models for _weapon in range(volley.per_bearer))
        owners = [model for model, n in zip(bearers, shots, strict=False) for _shot in range(n)]
        return sum(shots), owners if volley.harms_bearer else []

    def _hit_rolls(self, key: str, attacks: int, owners: list[Figure]) -> tuple[int, list[Figure]]:
        """Their number and, if the ``owners`` of the attacks are given, who makes each."""
        amount, quantity = self.volley.hit_rolls, ev.Quantity.HIT_ROLLS
        prompt = _("%(unit)s, %(weapon)s: number of hit rolls")
        asking = self._step(f"{key}-rolls", prompt, grounds.to_hit_rolls(self.pool))
        if not owners:
            return total(self.act, quantity, asking, amount, attacks), []
        rolls = each(self.act, quantity, asking, Throw(amount), attacks)
        return sum(rolls), [one for one, n in zip(owners, rolls, strict=False) for _die in range(n)]

    def _to_hit(self, key: str, attacks: int, owners: list[Figure]) -> tuple[int, list[Figure]]:
        """Returns the further attacks won and, if that matters and is known, who makes each."""
        volley, first = self.volley, key == "hit"
        prompt = _("%(unit)s, %(weapon)s: to hit %(target)s")
        if not first:
            prompt = _("%(unit)s, %(weapon)s: further attacks, to hit %(target)s")
        asking = self._step(key, prompt, grounds.to_hit(self.pool, self.strike.wielder.overwatch))
        size, owners = self._hit_rolls(key, attacks, owners)
        if volley.hit.impossible and volley.harms_bearer:
            rolled = roll_failures(self.act, asking, size, volley.hit)
            self.act.emit(ev.PoolRolled(ev.Step.HIT, rolled))
        else:
            rolled = dice.pool(self.act, ev.Step.HIT, asking, size, volley.hit)
        self.hit_dice.append(HitDice(rolled, owners))

        def band_at(face: int) -> OnHit:
            return next((band for band in volley.on_hit if face in band.faces), _PLAIN_HIT)

        def bonus(face: int) -> object:
            one = band_at(face)
            more = one.further_attacks * first
            return one.extra_hits, more, one.auto_wound, one.mortal_wounds, one.ends

        further = 0
        for face, count in self._sorted(asking, rolled, Step.HIT, band_at, bonus):
            band = band_at(face)
            if bonus(face) != bonus(0):
                self.act.emit(Triggered(Step.HIT, band.causes, count))
            self._score(band, count)
            further += band.further_attacks * count * first
        shown = zip(owners, rolled.faces, strict=False)
        return further, [m for m, face in shown for _more in range(band_at(face).further_attacks)]

    def _score(self, band: OnHit, count: int) -> None:
        if band.auto_wound:
            self.wounds[self.volley.blow] += count
        elif not band.ends:
            self.hits += count
        hint = grounds.causes(self.pool, Step.HIT, band.causes)
        asking = self._step("extra-hits", _("%(unit)s, %(weapon)s: extra hits"), hint)
        self.hits += total(self.act, ev.Quantity.EXTRA_HITS, asking, band.extra_hits, count)
        self._add_mortal_wounds(band, count, hint)

    def _add_mortal_wounds(self, band: OnHit | OnWound, count: int, hint: str) -> None:
        asking = self._step("mortal", _("%(unit)s, %(weapon)s: mortal wounds"), hint)
        quantity = ev.Quantity.MORTAL_WOUNDS
        self.mortal_wounds += total(self.act, quantity, asking, band.mortal_wounds, count)

    def _to_wound(self) -> None:
        volley, pool = self.volley, self.pool
        hint = _("One roll serves all the hits, against Toughness %(toughness)d.")
        hint %= {"toughness": pool.toughness}
        asking = self._step("strength", _("%(unit)s, %(weapon)s: Strength"), hint)
        might = total(self.act, ev.Quantity.STRENGTH, asking, volley.strength)
        hint = grounds.to_wound(pool, might)
        asking = self._step("wound", _("%(unit)s, %(weapon)s: to wound %(target)s"), hint)
        need = volley.wound(might, pool.toughness)
        rolled = dice.pool(self.act, ev.Step.WOUND, asking, self.hits, need)
        plain = OnWound(faces=range(0), blow=volley.blow)

        def band_at(face: int) -> OnWound:
            return next((band for band in volley.on_wound if face in band.faces), plain)

        def upshot(face: int) -> object:
            return pool.upshot(band_at(face).blow), band_at(face).mortal_wounds

        for face, count in self._sorted(asking, rolled, Step.WOUND, band_at, upshot):
            band = band_at(face)
            if upshot(face) != upshot(0):
                self.act.emit(Triggered(Step.WOUND, band.causes, count))
            self.wounds[band.blow] += count
            self._add_mortal_wounds(band, count, grounds.causes(pool, Step.WOUND, band.causes))

    def _sorted(
        self,
        asking: BaseQuestion,
        rolled: Rolled,
        step: Step,
        band_at: Callable[[int], OnHit | OnWound],
        upshot: Callable[[int], object],
    ) -> Iterator[tuple[int, int]]:
        """A face for each sort of success, and how many there are. Faces that do alike are one."""
        hints = {
            face: sentences(asking.prompt + ".", grounds.causes(self.pool, step, band.causes))
            for face in range(rolled.need + 1, 7)
            if (band := band_at(face)).faces and upshot(face) != upshot(face - 1)
        }
        counts = sort_successes(self.act, asking, rolled, hints)
        return ((face, count) for face, count in counts.items() if count)

    def _inflict(self, blow: Blow) -> None:
        volley, pool = self.volley, self.pool
        hint = _("One roll serves all these wounds.")
        asking = self._step("ap", _("%(unit)s, %(weapon)s: AP"), hint)
        ap = blow.ap.limited(total(self.act, ev.Quantity.AP, asking, blow.ap.amount))

        def need(model: Figure) -> Need:
            return save_against(volley, pool.targets[model.kind].facing(blow), ap).need

        self.victim.suffer(
            self.wounds[blow],
            blow.damage,
            lambda model: pool.targets[model.kind].facing(blow),
            Saves(need, partial(grounds.to_save, pool, blow, ap), grounds.to_damage(pool, blow)),
            carries_over=blow.carries_over,
        )
