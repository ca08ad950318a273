import msgspec
import pytest
from django.utils import translation

from campaigns.decode_errors import worded


class Door(msgspec.Struct, forbid_unknown_fields=True):
    x: int


class Plan(msgspec.Struct):
    doors: list[Door]


@pytest.mark.parametrize(
    ("text", "french"),
    [
        ("{}", "le champ « doors » manque"),
        ('{"doors": [{}]}', "le champ « doors[0].x » manque"),
        ('{"doors": [{"x": "1"}]}', "le champ « doors[0].x » ne peut pas contenir cette valeur"),
        ('{"doors": [{"x": 1, "z": 2}]}', "le champ « doors[0].z » est inconnu"),
        ("[]", "une valeur n’est pas du type attendu"),
        ('{"doors": [', "le JSON est tronqué"),
        ('{"doors"; []}', "le JSON est rompu à l’octet 8"),
    ],
)
def test_the_parsers_complaint_is_put_in_the_readers_language(text, french):
    with pytest.raises(msgspec.DecodeError) as raised:
        msgspec.json.decode(text, type=Plan)
    with translation.override("fr"):
        assert " ".join(worded(raised.value).split()) == french
