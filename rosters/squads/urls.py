from django.urls import include, path

from rosters.squads.views import choices, loadout, manage, pages

app_name = "squads"

_one_squad = [
    path("", pages.detail, name="detail"),
    path("loadout/", loadout.loadout, name="loadout"),
    path("loadout/check/", loadout.check_loadout, name="check_loadout"),
    path("marines/<slug:marine_id>/reward/", choices.reward, name="reward"),
    path("marines/<slug:marine_id>/name/", choices.name_replacement, name="name_replacement"),
    path("badges/", choices.spend_badges, name="spend_badges"),
    path("choices/<int:place>/take-back/", choices.take_back, name="take_back"),
    path("choices/<int:place>/let-stand/", choices.let_stand, name="let_stand"),
    path("edit/", manage.edit, name="edit"),
    path("start/", manage.correct_start, name="correct_start"),
    path("archive/", manage.archive, {"archived": True}, name="archive"),
    path("restore/", manage.archive, {"archived": False}, name="restore"),
    path("delete/", manage.delete, name="delete"),
]

urlpatterns = [
    path("groups/<int:group_id>/squads/", pages.squad_list, name="list"),
    path("groups/<int:group_id>/squads/new/", manage.create, name="create"),
    path("squads/<int:squad_id>/", include(_one_squad)),
]
