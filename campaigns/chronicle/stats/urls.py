from django.urls import path

from campaigns.chronicle.stats import views

app_name = "stats"
urlpatterns = [path("stats/<slug:game>/<int:campaign_id>/", views.campaign_stats, name="campaign")]
