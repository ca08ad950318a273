"""Every table of a campaign, whichever its game."""

from campaigns.chronicle.stats.crusade import crusade_tables
from campaigns.chronicle.stats.klaisus import klaisus_tables
from campaigns.chronicle.stats.tables import Table
from campaigns.models import CrusadeCampaign, KlaisusCampaign


def tables_of(campaign: CrusadeCampaign | KlaisusCampaign) -> list[Table]:
    """Those that have something to show, in the reader's language. Takes at most three queries."""
    if isinstance(campaign, CrusadeCampaign):
        tables = crusade_tables(campaign)
    else:
        tables = klaisus_tables(campaign)
    return [table for table in tables if table.rows]
