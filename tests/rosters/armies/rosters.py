"""Builds rosters of invented units, in the shape that New Recruit saves as JSON."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

EIGHTH = "Warhammer 40,000 8th Edition"
SINGULARS = {"categories": "category"}


def profile(name, kind, values):
    characteristics = [{"name": key, "$text": text} for key, text in values.items()]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def stats(name, **changes):
    line = {"M": '6"', "WS": "3+", "BS": "3+", "S": "4", "T": "4", "W": "1", "A": "1", "Ld": "7"}
    return profile(name, "Unit", line | {"Save": "3+"} | changes)


def weapon(name, kind="Rapid Fire 1", **changes):
    reach = "Melee" if kind == "Melee" else '24"'
    line = {"Range": reach, "Type": kind, "S": "4", "AP": "0", "D": "1", "Abilities": "-"}
    return profile(name, "Weapon", line | changes)


def ability(name, text):
    return profile(name, "Abilities", {"Description": text})


def psyker(cast="1", deny="1"):
    return profile("Psyker", "Psyker", {"Cast": cast, "Deny": deny})


def selection(name, *parts, number=1, kind="upgrade", pl=0):
    """Its ``parts`` are profiles and other selections."""
    return {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": " PL", "value": pl}],
        "profiles": [part for part in parts if "typeName" in part],
        "selections": [part for part in parts if "typeName" not in part],
    }


def gear(name, kind="Rapid Fire 1", number=1, **changes):
    return selection(name, weapon(name, kind, **changes), number=number)


def model(name, *parts, number=1):
    return selection(name, *parts, number=number, kind="model")


def unit(name, *parts, pl=5, role="Troops", keywords=("Infantry",), kind="unit"):
    categories = [{"name": word, "primary": word == role} for word in (role, *keywords)]
    return selection(name, *parts, kind=kind, pl=pl) | {"categories": categories}


def hero(name, *parts, pl=5, keywords=()):
    keywords = ("Infantry", "Character", *keywords)
    return unit(name, *parts, pl=pl, role="HQ", keywords=keywords, kind="model")


def roster(*units, name="Lantern Watch", system=EIGHTH):
    return {"name": name, "gameSystemName": system, "forces": [{"selections": list(units)}]}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree):
    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    _fill(root, tree)
    return tostring(root, encoding="UTF-8", xml_declaration=True)


def _fill(element, tree):
    for key, value in tree.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for item in value:
                _fill(SubElement(holder, SINGULARS.get(key, key[:-1])), item)
        elif key == "$text":
            element.text = value
        else:
            element.set(key, value if isinstance(value, str) else json.dumps(value))


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def squad(name, trooper, pl, role="Troops", size=5):
    return unit(
        name,
        model(f"{trooper} prime", stats(f"{trooper} prime", A="2", Ld="8"), gear("Arc rifle")),
        model(trooper, stats(trooper), gear("Arc rifle", number=size - 1), number=size - 1),
        pl=pl,
        role=role,
    )


def legal_roster(name="Lantern Watch"):
    """Four infantry units, 52 PL, with nothing to review."""
    return roster(
        hero(
            "Lantern marshal",
            stats("Lantern marshal", WS="2+", W="5", A="4", Ld="9", Save="3+/4++"),
            gear("Arc pistol", "Pistol 1", Range='12"'),
            gear("Ember blade", "Melee", S="+1", AP="-2", D="D3"),
            pl=10,
        ),
        squad("Wick guard", "Wickman", 14),
        squad("Taper guard", "Taperer", 14),
        squad("Beacon veterans", "Veteran", 14, role="Elites"),
        name=name,
    )


def legal_rosz(name="Lantern Watch"):
    """The bytes of a .rosz that passes every Klaisus check on an army."""
    return zipped({f"{name}.ros": as_xml(legal_roster(name))})
