"""A campaign's charts and tables. With ``?csv=KEY``, the same address downloads one table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns.chronicle.access import Campaign, campaign_or_404
from campaigns.chronicle.stats.figures import tables_of
from campaigns.chronicle.stats.spreadsheet import csv_of, file_name
from rosters.models import Player


@require_safe
def campaign_stats(request: HttpRequest, game: str, campaign_id: int) -> HttpResponse:
    campaign, me = campaign_or_404(request, game, campaign_id)
    return stats_page(request, campaign, back=campaign.get_absolute_url(), me=me)


def stats_page(
    request: HttpRequest, campaign: Campaign, *, back: str, me: Player | None = None
) -> HttpResponse:
    """Render the page; the caller checks access. Without ``me``, it links only to ``back``."""
    tables = {table.key: table for table in tables_of(campaign)}
    if (key := request.GET.get("csv")) is not None:
        if key not in tables:
            raise Http404
        response = HttpResponse(csv_of(tables[key]), content_type="text/csv; charset=utf-8")
        name = file_name(campaign.name, tables[key])
        response["Content-Disposition"] = str(content_disposition_header(True, name))
        return response
    sections = [
        {
            "table": table,
            "chart": table.chart.svg(table.title),
            "columns": list(zip(table.columns, table.numeric, strict=True)),
            "rows": [list(zip(row, table.numeric, strict=True)) for row in table.text_rows],
        }
        for table in tables.values()
    ]
    context = {"campaign": campaign, "me": me, "back": back, "sections": sections}
    return render(request, "chronicle/stats/campaign.html", context | {"luck": "luck" in tables})
