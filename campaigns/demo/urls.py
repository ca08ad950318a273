from django.urls import path

from campaigns.demo import views

app_name = "demo"
urlpatterns = [
    path("groups/<int:group_id>/sample/", views.add, name="add"),
    path("groups/<int:group_id>/sample/remove/", views.remove, name="remove"),
]
