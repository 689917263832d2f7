"""The page in Chromium."""

import re
import shutil
from dataclasses import replace

import pytest

from fltool.reports.render import render
from tests.reports.rankings import BROKEN, EVERY_CAUSE, GROUPED, RED, caused_by, filled_with

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        offline = ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]
        yield driver.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report, and afterwards checks that it loaded nothing and broke no rule of its own policy."""
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    file = tmp_path / "report.html"

    def open_report(ranking):
        file.write_text(render(ranking, "html"), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_report
    page.close()
    assert set(events) == {file.as_uri()}


def colour(page, selector, style):
    value = page.locator(selector).first.evaluate("(node, style) => getComputedStyle(node)[style]", style)
    return [*map(float, re.findall(r"[\d.]+", value)), 1.0][:4]


def luminance(channels):
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in channels[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_lines_are_shaded_by_suspicion_and_stay_legible(show, scheme):
    page = show(RED)
    page.emulate_media(color_scheme=scheme)
    paper = colour(page, "body", "backgroundColor")
    assert (luminance(paper) > 0.5) == (scheme == "light")
    shades = [colour(page, f"tr:has(th:has-text('{line}'))", "backgroundColor") for line in (44, 39, 42, 41)]
    assert shades[0][3] < shades[1][3] < shades[2][3] < shades[3][3]
    *heat, opacity = shades[-1]
    behind = [top * opacity + bottom * (1 - opacity) for top, bottom in zip(heat, paper[:3], strict=True)]
    darker, lighter = sorted(map(luminance, [behind, colour(page, "tr.marked td", "color")]))
    assert (lighter + 0.05) / (darker + 0.05) >= 4.5


def test_a_suspect_opens_by_keyboard(show):
    second = show(RED).locator("details.suspect").nth(1)
    assert not second.locator("a").is_visible()
    second.locator("summary").press("Enter")
    assert second.locator("a").is_visible()
    assert second.locator("a").get_attribute("href").endswith("Coupon.java#L12-L20")


def test_the_patch_downloads_byte_for_byte(show):
    patch = BROKEN.patch.replace("\n", " // caf\udce9\r\n")
    page = show(caused_by(replace(BROKEN, patch=patch)))
    with page.expect_download() as download:
        page.get_by_text("Download").click()
    assert download.value.path().read_bytes() == patch.encode(errors="surrogateescape")


@pytest.mark.parametrize(
    "ranking", [GROUPED, EVERY_CAUSE["several"], filled_with("unbroken" * 40)], ids=["guess", "proof", "long names"]
)
def test_fits_a_phone(show, ranking):
    page = show(ranking)
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_a_result_stays_text(show):
    text = '"></title></pre><img src=x onerror=alert(1)><script>alert(1)</script> `<i>` List<String>'
    page = show(filled_with(text))
    assert page.locator("img, script, i, string").count() == 0
    assert text in page.locator("details.failure pre").first.text_content()
