from django.urls import path

from rules.views import odds, reference

app_name = "rules"
urlpatterns = [
    path("", reference.index, name="index"),
    path("odds/", odds.odds, name="odds"),
    path("<slug:game>/", reference.reference, name="reference"),
]
