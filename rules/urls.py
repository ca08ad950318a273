from django.urls import path

from rules.views import attack_odds, odds, reference

app_name = "rules"
urlpatterns = [
    path("", reference.index, name="index"),
    path("odds/", odds.odds, name="odds"),
    path("odds/40k/", attack_odds.attack_odds, name="attack_odds"),
    path("<slug:game>/", reference.reference, name="reference"),
]
