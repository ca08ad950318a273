from django.apps import AppConfig
from django.utils import translation

from rules.engine.words import use_translator


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        use_translator(translation)
