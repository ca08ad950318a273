"""Names to suggest, so that nobody has to invent five of them before playing."""

from collections.abc import Collection
from zlib import crc32

from rules.engine.words import gettext, gettext_noop

# fmt: off
_MARINES = (
    "Aldric", "Ansgar", "Aurelio", "Balian", "Bastien", "Brennus", "Cassian", "Cato", "Corvin",
    "Crispus", "Darius", "Decimus", "Drusus", "Eldan", "Evander", "Fabius", "Faustus", "Florian",
    "Gallus", "Gideon", "Hadrian", "Hector", "Ignace", "Isidor", "Janus", "Jorund", "Kastor",
    "Laertes", "Leoric", "Lucan", "Marius", "Maxence", "Nestor", "Octave", "Orso", "Osric",
    "Priam", "Quintus", "Remus", "Rufus", "Severin", "Silas", "Tancred", "Theron", "Ulric",
    "Valens", "Varro", "Zeno",
)
# fmt: on

_SQUADS = (
    gettext_noop("The Iron Vigil"),
    gettext_noop("The Last Lantern"),
    gettext_noop("The Ashen Blades"),
    gettext_noop("The Hull Breakers"),
    gettext_noop("The Silent Oath"),
    gettext_noop("The Ember Guard"),
    gettext_noop("The Void Lances"),
    gettext_noop("The Fifth Bell"),
)


def marine_name(seed: str, taken: Collection[str], among: tuple[str, ...] = ()) -> str:
    """A name that is not taken. The same seed gives the same name."""
    return _first_free(among or _MARINES, seed, taken)


def marine_names(seed: str, count: int) -> list[str]:
    names: list[str] = []
    for number in range(count):
        names.append(marine_name(f"{number}:{seed}", names))
    return names


def squad_name(seed: str, taken: Collection[str]) -> str:
    return _first_free(tuple(gettext(name) for name in _SQUADS), seed, taken)


def _first_free(names: tuple[str, ...], seed: str, taken: Collection[str]) -> str:
    first = crc32(seed.encode())
    step = 0
    while True:
        name, lap = names[(first + step) % len(names)], step // len(names)
        if lap:
            name = f"{name} {lap + 1}"
        if name not in taken:
            return name
        step += 1
