"""Stepping through a finished battle."""

from django.urls import path

from campaigns.battles.replay import views

app_name = "replay"
urlpatterns = [path("battles/<int:battle_id>/replay/", views.battle, name="battle")]
