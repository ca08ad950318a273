from collections.abc import Callable

from django.http import HttpResponse
from django.urls import URLPattern, path

from campaigns.printing import views


def _printable(route: str, view: Callable[..., HttpResponse], name: str) -> list[URLPattern]:
    return [
        path(route, view, name=name),
        path(f"{route}pdf/", view, {"pdf": True}, name=f"{name}_pdf"),
    ]


app_name = "sheets"
urlpatterns = [
    *_printable("print/squads/<int:squad_id>/", views.squad, "squad"),
    *_printable("print/crusades/<int:campaign_id>/", views.campaign, "campaign"),
    *_printable("print/crusades/<int:campaign_id>/alien/", views.alien, "alien"),
    *_printable("print/crusades/missions/<int:mission_id>/", views.mission, "mission"),
    *_printable("print/boards/ready/<slug:key>/", views.ready_mission, "ready_mission"),
    *_printable("print/boards/<int:mission_id>/", views.board_mission, "board_mission"),
    *_printable("print/crusades/blank/", views.blank, "blank"),
    *_printable("print/crusades/reference/", views.reference, "reference"),
    *_printable("print/armies/<int:army_id>/", views.army, "army"),
    *_printable(
        "print/klaisus/missions/<int:mission_id>/", views.klaisus_briefing, "klaisus_briefing"
    ),
    *_printable("print/klaisus/missions/<int:mission_id>/survivors/", views.survivors, "survivors"),
    *_printable("print/books/<slug:game>/<int:campaign_id>/", views.book, "book"),
    *_printable("shared/<slug:token>/book/", views.shared_book, "shared_book"),
]
