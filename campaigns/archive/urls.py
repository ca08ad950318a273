from django.urls import path

from campaigns.archive import views

app_name = "archive"
urlpatterns = [
    path("groups/import/", views.import_, name="import"),
    path("groups/<int:group_id>/export/", views.export, name="export"),
    path("battles/<int:battle_id>/download/", views.battle, name="battle"),
]
