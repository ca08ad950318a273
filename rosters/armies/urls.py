from typing import Any, cast

from django.urls import URLPattern, URLResolver, include, path, register_converter

from rosters.armies.rules.places import Place, Sort
from rosters.armies.views import manage, mappings, pages, review, rules, units
from rosters.armies.writes import NEW, SENTRIES, Slot


class SlotConverter:
    regex = f"[0-9]{{1,3}}|{NEW}|{SENTRIES}"

    def to_python(self, value: str) -> Slot:
        if value.isdecimal():
            return int(value)
        return NEW if value == NEW else SENTRIES

    def to_url(self, value: Slot) -> str:
        return str(value)


class PlaceConverter:
    regex = (
        f"(?:{'|'.join(Sort)})-(?:[0-9]{{1,3}}|army|{SENTRIES})-[0-9]{{1,3}}-(?:[0-9]{{1,3}}|{NEW})"
    )

    def to_python(self, value: str) -> Place:
        sort, *parts = value.split("-")
        holder, model, number = (cast(Any, int(one) if one.isdecimal() else one) for one in parts)
        return Place(Sort(sort), holder, None if number == NEW else number, model)

    def to_url(self, value: Place) -> str:
        return str(value)


register_converter(SlotConverter, "unit_slot")
register_converter(PlaceConverter, "rule_place")

app_name = "armies"

_one_army = [
    path("", pages.detail, name="detail"),
    path("edit/", manage.edit, name="edit"),
    path("copy/", manage.copy, name="copy"),
    path("archive/", manage.archive, {"archived": True}, name="archive"),
    path("restore/", manage.archive, {"archived": False}, name="restore"),
    path("delete/", manage.delete, name="delete"),
    path("units/<unit_slot:slot>/", units.edit, name="unit"),
    path("units/<unit_slot:slot>/models/<int:kind>/", units.edit, name="model"),
    path("units/<unit_slot:slot>/remove/", units.remove, name="remove_unit"),
    path("units/<int:place>/duplicate/", units.duplicate, name="duplicate_unit"),
    path("rules/", rules.of_army, name="rules"),
    path("rules/<rule_place:rule>/", rules.edit_in_army, name="rule"),
    path("rules/<rule_place:rule>/remove/", rules.remove_from_army, name="remove_rule"),
    path("sentries/", units.choose_sentries, name="sentries"),
    path("sentries/import/", review.upload_sentries, name="import_sentries"),
]

_one_draft = [
    path("", review.review, name="review"),
    path("fate/", review.set_fate, name="set_fate"),
    path("units/<int:place>/models/<int:kind>/", review.mend, name="mend"),
    path("rules/", rules.of_draft, name="draft_rules"),
    path("rules/<rule_place:rule>/", rules.edit_in_draft, name="draft_rule"),
    path("rules/<rule_place:rule>/remove/", rules.remove_from_draft, name="remove_draft_rule"),
    path("discard/", review.discard, name="discard"),
]

_one_group: list[URLPattern | URLResolver] = [
    path("", pages.army_lists, name="list"),
    path("new/", manage.create, name="create"),
    path("samples/", manage.add_samples, name="add_samples"),
    path("remembered/", mappings.remembered, name="mappings"),
    path("remembered/<int:mapping_id>/forget/", mappings.forget, name="forget"),
    path("import/", review.upload, name="import"),
    path("import/<slug:key>/", include(_one_draft)),
]

urlpatterns = [
    path("groups/<int:group_id>/armies/", include(_one_group)),
    path("armies/<int:army_id>/", include(_one_army)),
]
