def pick_the_sample_armies(page):
    """On a Klaisus set-up page, for each player who has no army of their own."""
    for rival in ("first", "second"):
        if not (army := page.locator(f"[name={rival}_army]")).input_value():
            with page.expect_response(lambda response: response.request.method == "POST"):
                army.select_option(f"sample-{rival}")
