"""What the browser tests share."""

from playwright.sync_api import expect

PHONE = {"width": 375, "height": 667}
TABLET = {"width": 1024, "height": 768}
LAPTOP = {"width": 1366, "height": 768}
TV = {"width": 1920, "height": 1080}
STRANGER = "scoreboard.test"
RINK = "game: rink\nhome: Ravens\naway: Otters\n"

expect.set_options(timeout=10_000)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def enter(page, control):
    """Tap, and wait until the box has answered and the page is ready for more."""
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        control.click()
    answer.value.finished()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def score(sim):
    return tuple(sim.get("/api/state")["score"].values())


def events(sim):
    """The current match's event lines, without their times."""
    body = sim.get("/api/match").decode().partition("\n\n")[2]
    return [words[1] for line in body.splitlines() if len(words := line.split(None, 1)) == 2]
