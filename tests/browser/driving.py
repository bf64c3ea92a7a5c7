"""Using a board as a learner does. Each step waits for a condition, never for a time."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}

_AT_REST = """() => document.querySelector("[data-board]") &&
    [...document.querySelectorAll(".b-chart")].every((chart) => chart.dataset.state === "rest")"""


def open_board(page, address):
    """Go to a page with a board, such as "/mse?explore=1", and wait until it is drawn."""
    page.goto(address, wait_until="commit")
    return at_rest(page)


def at_rest(page):
    """Wait until every chart is a whole Plotly figure again."""
    page.wait_for_function(_AT_REST, timeout=60_000)
    return page


def settled(page):
    """Wait until the server has finished too."""
    page.locator("[data-test-script-state=notRunning]").wait_for()
    expect(page.locator("[data-stale=true], [data-testid=stSkeleton]")).to_have_count(0)
    if page.locator("[data-board]").count():
        at_rest(page)


def go_to(page, path):
    """Move to a lesson by the menu, without loading the app again."""
    page.locator(f'[data-testid=stSidebarNav] a[href$="/{path}"]').dispatch_event("click")
    page.locator(f'[data-board^="step/{path}/"]').wait_for()
    return at_rest(page)


def explore(page, path):
    """The same, and then on to the lesson's whole board."""
    go_to(page, path).get_by_role("link", name="Explore", exact=True).click()
    page.locator(f'[data-board="{path}"]').wait_for()
    return at_rest(page)


def readout(page, name="mse"):
    return page.locator(f'[data-board] [data-metric="{name}"]').first


def metric(page, name="mse"):
    """A readout's value now, at full precision."""
    return float(readout(page, name).get_attribute("data-value"))


def expect_metric(page, value, name="mse"):
    """Wait for a readout to hold exactly `value`."""
    expect(readout(page, name)).to_have_attribute("data-value", str(value).removesuffix(".0"))


def expect_python_to_have(page, text):
    """Wait for the prose under the board, which Python writes from the values it has heard."""
    expect(page.locator(".st-key-idea")).to_contain_text(text, timeout=40_000)


def cell(page, label):
    """A cell of the table, such as "Predicted, House 1"."""
    return page.locator(f'[data-board] input[type=text][aria-label="{label}"]')


def handle(page, label):
    """A handle on a chart, or a slider."""
    return page.locator(f'[data-board] [role=slider][aria-label="{label}"]').first


def column(page, label):
    """The numbers in a column of the table, such as "Actual"."""
    cells = page.locator(f'[data-board] input[type=text][aria-label^="{label}, "]')
    return cells.evaluate_all("cells => cells.map((cell) => Number(cell.value))")


def press(page, name):
    """Click one of the board's buttons."""
    page.locator("[data-board]").get_by_text(name, exact=True).click()


def type_in(page, label, text, then="Tab"):
    """Replace a cell's text key by key, and leave it unless `then` is None."""
    cell(page, label).select_text()
    cell(page, label).press_sequentially(text)
    if then:
        page.keyboard.press(then)


def paste(page, label, text):
    cell(page, label).focus()
    cell(page, label).evaluate(
        """(cell, text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", text);
            cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
        }""",
        text,
    )


def centre(locator):
    """Where an element is on screen, once it is in view and has stopped moving."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, label, *, up=0, across=0, release=True):
    """Drag a handle by that many pixels with the mouse. Returns where the pointer ends."""
    x, y = centre(handle(page, label))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across, y - up, steps=3)
    if release:
        page.mouse.up()
        at_rest(page)
    return x + across, y - up
