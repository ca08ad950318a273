"""Sending any form of a page as a browser would, and telling whether anything was stored."""

import re

from django.apps import apps

from tests.campaigns.crusade.table import Fields


def form_of(page, address):
    """What the page's first form for this address sends, when its first button is pressed."""
    assert page.status_code in (200, 409)
    for head, body in re.findall(r"<form([^>]*)>(.*?)</form>", page.text.split("<main")[1], re.S):
        action = re.search(r' action="([^"#?]+)', head)
        target = action[1] if action else page.request["PATH_INFO"]
        if 'method="post"' in head and (target == address or f'formaction="{address}"' in body):
            parser = Fields()
            parser.feed(re.sub(r"<template.*?</template>", "", body, flags=re.S))
            return {name: value for name, value in parser.data.items() if name}
    raise AssertionError(f"No form posts to {address}")


def stored():
    models = (
        model
        for app in ("rosters", "campaigns", "battles")
        for model in apps.get_app_config(app).get_models()
        if model.__name__ != "Seat"
    )
    return {model: list(model.objects.order_by("pk").values_list()) for model in models}


def post_fresh(client, address, changes=None, **options):
    """Open the page, then send its form with these changes."""
    sent = form_of(client.get(address), address)
    return client.post(address, sent | (changes or {}), **options)
