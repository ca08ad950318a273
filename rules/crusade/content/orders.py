"""Order cards. Each is played once, and lasts for that turn."""

from typing import Annotated

from msgspec import Meta

from rules.crusade.content import effects as fx
from rules.crusade.content.effects import MAX_EFFECTS, Ability, Covers, Roll
from rules.engine.words import gettext_noop as _


class Order(Ability):
    covers: Covers = Covers.MARINES
    effects: Annotated[tuple[fx.OrderEffect, ...], Meta(max_length=MAX_EFFECTS)] = ()

    def check(self) -> None:
        super().check()
        if self.first(fx.HoldsSnapShot) or fx.Rerolls(Roll.DEFENCE) in self.effects:
            raise ValueError("An order ends before the enemy's turn - at `$.effects`")
        if self.covers in (Covers.SQUAD, Covers.COMMANDER, Covers.FIRERS_OF_WEAPON):
            raise ValueError("An order covers no commander and names no weapon - at `$.covers`")

    @property
    def rule(self) -> str:
        return "orders"

    @property
    def names_marine(self) -> bool:
        return self.covers is Covers.ONE_HEAVY_MARINE


FIRE = Order(
    code="fire",
    name=_("Fire!"),
    text=_("Two shots and one move for every marine, in any order."),
    effects=(fx.AllowsTurn(moves=1, shots=2),),
)
MOVE_IT = Order(
    code="move-it",
    name=_("Move It!"),
    text=_("Two moves and one attack for every marine, in any order."),
    effects=(fx.AllowsTurn(moves=2, shots=1), fx.AllowsTurn(moves=2, fights=1)),
)
BY_SECTIONS = Order(
    code="by-sections",
    name=_("By Sections!"),
    text=_("Every marine picks two moves or two shots."),
    effects=(fx.AllowsTurn(moves=2), fx.AllowsTurn(shots=2)),
)
CLOSE_ASSAULT = Order(
    code="close-assault",
    name=_("Close Assault!"),
    text=_("Bolter marines get both a shot and a fight."),
    covers=Covers.BOLTER_MARINES,
    effects=(fx.AllowsTurn(moves=1, shots=1, fights=1),),
)
PHOTON_GRENADES = Order(
    code="photon-grenades",
    name=_("Photon Grenades!"),
    text=_("Aliens lose their strongest die in fights that you start."),
    effects=(fx.OpponentLosesDie(attacking_only=True, aliens_only=True),),
)
HEAVY_WEAPON = Order(
    code="heavy-weapon",
    name=_("Heavy Weapon!"),
    text=_("Two moves and two shots for one heavy-weapon marine."),
    covers=Covers.ONE_HEAVY_MARINE,
    effects=(fx.AllowsTurn(moves=2, shots=2),),
)
