"""Follows every link of a battle's screen, and presses every button that it finds."""

import re
from html.parser import HTMLParser

from django.db import transaction
from django.http import QueryDict

from tests.campaigns.crusade.table import Fields

NOT_FOR_YOU = re.compile(
    r'role="alert"[^>]*>([^<]*'
    r"(?:That is for|only the alien player|The app plays that side|Only that side|show only on)"
    r"[^<]*)"
)
TYPED = {"reason": "A slip", "life": "1", "points": "1", "wounds": "1", "change": "1"}


class Controls(HTMLParser):
    """The links that stay on a screen, and what its enabled buttons add to the form ``tap``."""

    def __init__(self, page):
        super().__init__()
        self.links, self.buttons = [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        if tag == "a" and has.get("href", "").startswith("?"):
            self.links.append(has["href"])
        elif tag == "button" and has.get("form") == "tap" and "disabled" not in has:
            self.buttons.append({has["name"]: has.get("value") or ""})


def filled_forms(page):
    for body in re.findall(r'<form (?!id="tap")[^>]*"post"[^>]*>(.*?)</form>', page, re.S):
        fields = Fields()
        fields.feed(body)
        sent = {name: value for name, value in fields.data.items() if name}
        named = re.search(r'<button(?![^>]* form=)[^>]* name="(\w+)"(?: value="(\w*)")?', body)
        yield (
            sent
            | {name: text for name, text in TYPED.items() if f'name="{name}"' in body}
            | ({named[1]: named[2] or ""} if named else {})
        )


def sort_of(control):
    """Controls that differ only by a number, such as a squad's marines, are of one sort."""
    return re.sub(r"-?\d+", "", str(control))


def subject_of(query):
    """A screen's panel and whom it is about. Its target's kind and its ticks do not count."""
    chosen = QueryDict(query.removeprefix("?"))
    whose = [sort_of(chosen.get(name, "")) for name in ("panel", "figure", "unit", "side")]
    return (*whose, *(name in chosen for name in ("target", "to", "real", "aiming")))


def screens(client, battle, *starts):
    """Each sort of screen that links lead to, with its query string."""
    queue, seen = ["", *starts], set()
    for query in queue:
        if subject_of(query) not in seen:
            seen.add(subject_of(query))
            page = client.get(battle.get_absolute_url() + query, headers={"HX-Request": "true"})
            queue += Controls(page.text).links
            yield query, page.text


def refusals(client, battle, *starts):
    """What is offered and then refused for who the reader is. Each press is rolled back."""
    battle.refresh_from_db()
    found, pressed = [], set()
    for query, page in screens(client, battle, *starts):
        for control in [*Controls(page).buttons, *filled_forms(page)]:
            control.pop("csrfmiddlewaretoken", None)
            if sort_of(control) in pressed:
                continue
            pressed.add(sort_of(control))
            with transaction.atomic():
                reply = client.post(
                    battle.get_absolute_url(), control | {"version": battle.version}
                )
                transaction.set_rollback(True)
            refused = NOT_FOR_YOU.search(reply.text)
            if refused or reply.status_code == 403:
                found.append(f"{query} {control}: {refused and refused[1]}")
    return found
