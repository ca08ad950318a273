"""What is ticked on the attack card, as its address holds it, and the attack that this declares."""

from dataclasses import dataclass

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.battles.crusade.attacks import Toggle
from rules.crusade.battle import overview, plans
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.deck.effects import loans_to
from rules.crusade.battle.firing import MOST_FIRERS
from rules.crusade.battle.reactions import counter_attacks
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.weapons import Weapon
from rules.crusade.shots import can_aim, can_group, can_rapid_fire

_KEYS = ("panel", "figure", "target", "way", "arc", "weapon", "tick", "with")


@dataclass(frozen=True)
class Ticks:
    """A tick that does not apply, because of the figures or of another tick, counts for nothing."""

    state: BattleState
    figure: Figure
    target: Figure | None
    chosen: QueryDict

    def link(self, **changes: list[str]) -> str:
        query = QueryDict(mutable=True)
        for key in _KEYS:
            query.setlist(key, changes.get(key, self.chosen.getlist(key)))
        return f"?{query.urlencode()}"

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        usable = plans.weapons_of if self.target else plans.blast_weapons
        return tuple(dict.fromkeys(usable(self.state, self.figure)))

    def shot(self) -> Fire | None:
        named = [each for each in self.weapons if each.code == self.chosen.get("weapon")]
        weapon = next(iter((*named, *self.weapons)), None)
        if weapon is None:
            return None
        ticked = set(self.chosen.getlist("tick")) & set(self._offered(weapon))
        if "back" in ticked and self.target:
            return Fire(self.figure.id, self.target.id, weapon=weapon, rapid=False, back=True)
        snap = "snap" in ticked
        joined = self.chosen.getlist("with")
        mates = [mate.id for mate in self._mates(weapon) if not snap]
        partners = tuple(mates[: joined.count(self.figure.id)])
        if not self.figure.several:
            partners = tuple(mate for mate in mates if mate in joined)
        return Fire(
            self.figure.id,
            self.target.id if self.target else None,
            aimed="aimed" in ticked and not snap,
            weapon=weapon,
            partners=partners,
            snap=snap,
            rapid="rapid" in ticked and not snap and not partners,
        )

    def fight(self) -> Fight | None:
        if self.target is None:
            return None
        ticked = (card for card in self._cards if card.code in self.chosen.getlist("tick"))
        return Fight(self.figure.id, self.target.id, card=next(ticked, None))

    def of_fight(self, fight: Fight) -> list[Toggle]:
        def toggle(card: Equipment) -> Toggle:
            on = card is fight.card
            return Toggle(card.label, self.link(tick=[] if on else [card.code]), on)

        return [toggle(card) for card in self._cards]

    def of_shot(self, shot: Fire) -> list[Toggle]:
        """Ticking one clears those that it rules out."""
        flags = {"aimed": shot.aimed, "snap": shot.snap, "rapid": shot.rapid}
        on = {name for name, ticked in flags.items() if ticked}
        labels = {
            "aimed": _("Aimed"),
            "snap": _("Snap"),
            "rapid": _("Rapid"),
            "back": _("Return shot"),
        }

        def link(name: str) -> str:
            ticks = {name} - on if name in ("snap", "back") else (on - {"snap"}) ^ {name}
            partners = list(shot.partners) if name == "aimed" else []
            return self.link(tick=sorted(ticks), **{"with": partners})

        return [Toggle(labels[name], link(name), name in on) for name in self._offered(shot.weapon)]

    def of_weapon(self, shot: Fire) -> list[Toggle]:
        """A weapon that only an event card lends is one tick, named with that card."""
        loans = loans_to(self.figure).items()
        cards = {lent: card for card, lent in loans if lent not in self.figure.weapons}
        own = [each for each in self.weapons if each not in cards]
        toggles = [
            Toggle(each.label, self.link(weapon=[each.code]), each is shot.weapon)
            for each in own
            if len(own) > 1
        ]
        for lent, card in cards.items():
            if lent in self.weapons and (self.target or own):
                on = shot.weapon is lent
                link = self.link(weapon=[] if on else [lent.code])
                toggles.append(Toggle(f"{lent.label} ({card.label})", link, on))
        return toggles

    def of_group(self, shot: Fire) -> list[Toggle]:
        def toggle(label: str, partners: list[str], *, on: bool) -> Toggle:
            ticks = ["aimed"] if shot.aimed else []
            return Toggle(label, self.link(tick=ticks, **{"with": partners}), on)

        toggles = []
        for count, mate in enumerate(self._mates(shot.weapon), 1):
            if mate.several:
                on = count == len(shot.partners)
                label = ngettext("%(count)d other", "%(count)d others", count) % {"count": count}
                toggles.append(toggle(label, [] if on else [mate.id] * count, on=on))
            else:
                partners = sorted(set(shot.partners) ^ {mate.id})
                toggles.append(toggle(mate.label, partners, on=mate.id in shot.partners))
        return toggles

    @property
    def _cards(self) -> tuple[Equipment, ...]:
        return plans.fighter(self.state, self.figure).fight_cards

    def _offered(self, weapon: Weapon | None) -> list[str]:
        firer, options = plans.fighter(self.state, self.figure, weapon), self.state.muster.options
        possible = {
            "aimed": can_aim(firer, options),
            "snap": options.snap_fire
            and bool(self.target and self.target.is_enemy_of(self.figure)),
            "rapid": can_rapid_fire(firer, options),
            "back": bool(self.target and counter_attacks(self.state, self.figure, self.target))
            and weapon is self.figure.weapons[0],
        }
        return [name for name, offered in possible.items() if offered]

    def _mates(self, weapon: Weapon | None) -> tuple[Figure, ...]:
        """Those who could join in grouped fire. A kind is listed once for each spare figure."""
        figure = self.figure
        firer = plans.fighter(self.state, figure, weapon)
        if weapon is None or not can_group(firer, self.state.muster.options):
            return ()
        if figure.several:
            return (figure,) * (min(figure.kind.in_box, MOST_FIRERS) - 1)
        return overview.partners(self.state, figure, weapon)
