from django.urls import URLPattern

app_name = "klaisus"
urlpatterns: list[URLPattern] = []
