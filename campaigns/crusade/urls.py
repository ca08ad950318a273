from django.urls import URLPattern

app_name = "crusade"
urlpatterns: list[URLPattern] = []
