from django.urls import path

from campaigns.battles import views

app_name = "battles"
urlpatterns = [
    path("battles/<int:battle_id>/", views.battle, name="battle"),
    path("battles/<int:battle_id>/since/<int:version>/", views.poll, name="poll"),
    path("battles/<int:battle_id>/big-screen/", views.big_screen, name="big_screen"),
    path("battles/<int:battle_id>/log/", views.full_log, name="log"),
    path("battles/<int:battle_id>/abandon/", views.abandon, name="abandon"),
]
