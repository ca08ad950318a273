from django.urls import URLPattern

app_name = "squads"
urlpatterns: list[URLPattern] = []
