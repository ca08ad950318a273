from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Both modules need models, which cannot be imported before the apps are loaded.
        from campaigns.crusade.postings import find_posting
        from rosters.squads import postings

        postings.register(find_posting)
