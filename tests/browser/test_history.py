from playwright.sync_api import expect

from tests.browser.helpers import RINK, button, score

UNFINISHED = RINK + "start\n1:00 goal home 9\nstart\n2:00 penalty away 17 minor\n"
FINISHED = RINK + "periods: 1\ngoal away\nstart\n20:00\n"


def upload(page, text):
    file = {"name": "ours.match", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.get_by_label("Import a match file").set_input_files(file)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("link", name=name, exact=True).click()
    return download.value.path().read_text("utf-8-sig")


def test_a_match_is_imported_shown_exported_and_resumed(visit, sim):
    sim.post("/api/match", "game: dice-hockey\nfaceoff 1 2")
    page = visit("/history")
    upload(page, UNFINISHED)
    expect(page.get_by_role("group", name="Penalties")).to_contain_text("#17")
    expect(page.get_by_role("group", name="Play-by-play")).to_contain_text("GOAL for Ravens, #9!")
    expect(page.get_by_role("img", name="ending Ravens 1, Otters 0")).to_be_visible()
    assert "penalty away 17 minor" in downloaded(page, "Match file")
    assert "GOAL for Ravens" in downloaded(page, "CSV")
    assert sim.get("/api/state")["game"] == "dice-hockey"

    button(page, "Resume").click()
    button(page, "Leave it").click()
    expect(page.get_by_text("On the box: Period 1")).to_be_visible()
    assert score(sim) == (1, 0)


def test_a_bad_file_is_refused_with_its_line(visit):
    visit.expect_failed_requests("400")
    page = visit("/history")
    upload(page, RINK + "gaol home")
    expect(page.get_by_role("alert")).to_contain_text("Line 4")
    expect(page.get_by_text("No matches yet.")).to_be_visible()


def test_older_matches_and_records(visit, sim):
    for _ in range(52):
        sim.post("/api/history", FINISHED)
    page = visit("/history")
    button(page, "Older matches").click()
    expect(page.locator(".matches li")).to_have_count(52)
    assert len(downloaded(page, "All as CSV").splitlines()) == 53
    page.get_by_role("link", name="Records").click()
    otters = page.get_by_role("row", name="Otters").get_by_role("cell")
    expect(otters).to_have_text(["Otters", "52", "52", "0", "0", "52", "0"])


def test_the_list_follows_the_match_on_the_box(visit, sim):
    sim.post("/api/match", RINK)
    page = visit("/history")
    expect(page.locator(".line strong")).to_have_text(["0", "0"])
    sim.post("/api/events", "goal away")
    expect(page.locator(".line strong")).to_have_text(["0", "1"])
