import re

from playwright.sync_api import expect

from tests.browser.driving import settled

LABELS = [
    *("SSE", "MAE", "MSE", "RMSE", "R²", "Unbiased MSE", "Residual SE", "Adjusted R²"),
    *("MAPE", "RMSLE", "Huber loss", "CV RMSE"),
]


def test_every_metric_has_a_card_and_they_print_on_two_pages(page):
    page.goto("/reference")
    expect(page.locator(".st-key-cards h2")).to_have_text(LABELS)
    expect(page.locator(".st-key-cards .katex-display")).to_have_count(len(LABELS))
    expect(page.locator(".glossary")).to_contain_text("The mean absolute percentage error")
    settled(page)
    page.add_style_tag(content=".st-key-glossary { display: none !important; }")
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "10mm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 2
