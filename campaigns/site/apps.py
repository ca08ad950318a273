from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "campaigns.site"
    label = "honour_roll_site"
