"""A group's file as bytes, for tests."""

import json
from io import BytesIO

from campaigns.archive.exporting import export_steps
from campaigns.archive.importing import import_steps
from campaigns.archive.progress import finish
from campaigns.archive.reading import reading_steps


def export_group(group, reader=None, *, zipped=True):
    file = BytesIO()
    finish(export_steps(group, file, reader, zipped=zipped))
    return file.getvalue()


def read_group(file, megabytes=None):
    return finish(reading_steps(file, megabytes))


def import_group(content, user, name="", *, joins=False):
    return finish(import_steps(content, user, name, joins=joins))


def editable(group, reader=None):
    """Its export as plain values, without the checksum."""
    content = json.loads(export_group(group, reader, zipped=False))
    del content["checksum"]
    return content


def imported(data, user=None, *args, **options):
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return import_group(read_group(BytesIO(data)), user, *args, **options)
