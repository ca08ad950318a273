"""Finds every translatable message. Run it to list those without French, under the paths given."""

import ast
import re
import sys
from pathlib import Path

import django
import polib
from django.conf import settings
from django.utils.translation.template import templatize

from campaigns.site.catalogues import LOCALE

ROOT = Path(__file__).resolve().parent.parent
SINGULAR = {"_", "gettext", "gettext_lazy", "gettext_noop"}
ARGUMENTS = {
    **dict.fromkeys(SINGULAR, ("msgid",)),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), ("msgid", "msgid_plural")),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ("msgctxt", "msgid")),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ("msgctxt", "msgid", "msgid_plural")),
}
STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"\b(?:_|n?p?gettext)\({STRING}(?:, {STRING})*(?:, count)?\)")


def _in_python(source, place):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            names = ARGUMENTS.get(getattr(node.func, "id", None), ())
            values = [getattr(argument, "value", None) for argument in node.args[: len(names)]]
            if names and all(isinstance(value, str) for value in values):
                yield polib.POEntry(**dict(zip(names, values, strict=True)), comment=place)


def source_messages():
    if not settings.configured:
        settings.configure()
        django.setup()
    for app in ("campaigns", "rosters", "rules"):
        for path in sorted((ROOT / app).rglob("*.py")):
            yield from _in_python(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())
    for path in sorted((ROOT / "templates").rglob("*.html")):
        calls = CALL.findall(templatize(path.read_text("utf-8")))
        yield from _in_python("\n".join(calls), path.relative_to(ROOT).as_posix())


def french_entries():
    return [entry for path in sorted(LOCALE.glob("fr/*.po")) for entry in polib.pofile(str(path))]


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def untranslated(prefixes=("",)):
    translated = {key(entry) for entry in french_entries() if entry.translated()}
    wanted = (entry for entry in source_messages() if entry.comment.startswith(prefixes))
    return list({key(entry): entry for entry in wanted if key(entry) not in translated}.values())


if __name__ == "__main__":
    for missing in untranslated(tuple(sys.argv[1:]) or ("",)):
        context = f"{missing.msgctxt} :: " if missing.msgctxt else ""
        print(context + " | ".join(filter(None, (missing.msgid, missing.msgid_plural))))
