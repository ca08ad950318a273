#!/usr/bin/env python
"""The ``honour-roll`` command, run from a checkout."""

from campaigns.site.cli import main

if __name__ == "__main__":
    main()
