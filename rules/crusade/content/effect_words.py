"""A skill's effects as sentences."""

from typing import Any

from msgspec.structs import asdict

from rules.crusade.content import effects as fx
from rules.engine.words import gettext as _
from rules.engine.words import gettext_noop

_REROLLS = {
    fx.Roll.SHOT: gettext_noop("He may re-roll one die when he fires."),
    fx.Roll.ATTACK: gettext_noop("He may re-roll one die in a fight that he starts."),
    fx.Roll.DEFENCE: gettext_noop("He may re-roll one die when he defends hand to hand."),
}
_SENTENCES: dict[type[fx.Effect], str] = {
    fx.RerollsAgainstRace: gettext_noop("He may re-roll one die against a race of his choice."),
    fx.NoForcedReroll: gettext_noop("His target cannot make him re-roll a die."),
    fx.AimsAfterMoving: gettext_noop("He may aim if he leaves %(short_by)s of his move unused."),
    fx.HoldsSnapShot: gettext_noop("He may keep a snap shot for later."),
    fx.ReturnsFire: gettext_noop("He may return fire once a turn."),
    fx.AlsoFiresAs: gettext_noop("His weapon “%(carried)s” doubles as “%(fired)s”."),
    fx.ExtraMeleeDice: gettext_noop("Extra dice hand to hand: %(red)s red, %(white)s white."),
    fx.OpponentLosesDie: gettext_noop("Hand to hand, his opponent loses its strongest die."),
    fx.StrikesDiagonally: gettext_noop("He may start a fight diagonally."),
    fx.WoundsOnTie: gettext_noop("A tied fight wounds his opponent."),
    fx.ArmourAtLeast: gettext_noop("His armour is at least %(armour)s."),
    fx.KeepsRearArmour: gettext_noop("He keeps his full armour from the rear."),
    fx.ArcCountsAs: gettext_noop("For attacks on him, “%(arc)s” counts as “%(counts_as)s”."),
    fx.Dodges: gettext_noop("When wounded, %(face)s or more on one red die lets him step away."),
    fx.MoveAtLeast: gettext_noop("His move is at least %(squares)s."),
    fx.MovesUnseen: gettext_noop("His moves draw no snap fire."),
}
_CONDITIONS = {
    "attacking_only": gettext_noop("Only in a fight that he starts"),
    "aliens_only": gettext_noop("Only against aliens"),
}


def sentence(effect: fx.Effect) -> str:
    if isinstance(effect, fx.Rerolls):
        return _(_REROLLS[effect.roll])
    settings: dict[str, Any] = asdict(effect)
    shown = {name: getattr(value, "label", value) for name, value in settings.items()}
    conditions = (f"{_(words)}." for name, words in _CONDITIONS.items() if settings.get(name))
    return " ".join([_(_SENTENCES[type(effect)]) % shown, *conditions])
