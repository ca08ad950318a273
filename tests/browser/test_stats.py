import pytest
from django.urls import reverse
from playwright.sync_api import expect

from campaigns.demo import add_sample_campaign


@pytest.mark.parametrize(("locale", "scheme"), [("en-GB", "light"), ("fr-FR", "dark")])
def test_the_sample_s_charts_fit_a_phone_and_download(
    open_page, sign_in, assert_accessible, group, player, locale, scheme
):
    crusade = add_sample_campaign(group)
    page = open_page(viewport={"width": 360, "height": 740}, locale=locale, color_scheme=scheme)
    sign_in(page, player)
    for game, campaign, charts in (
        ("crusade", crusade, 5),
        ("klaisus", group.klaisus_campaigns.get(), 3),
    ):
        page.goto(reverse("stats:campaign", args=[game, campaign.pk]))
        expect(page.locator("svg.chart")).to_have_count(charts)
        expect(page.get_by_role("table")).to_have_count(charts)
        assert_accessible(page)
    with page.expect_download() as download:
        page.locator("#luck").get_by_role("link").click()
    assert download.value.suggested_filename.startswith("moon-base-klaisus-sample-")
