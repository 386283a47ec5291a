from firmware_host.reports import report


def sheet(box, title):
    live = box.service.live
    tables = report.tables(live.match.rules, live.record(box.now).position)
    return next(table.rows for table in tables if table.title == title)


def test_a_goal_is_one_press_and_a_minor_two(box):
    box.begin("game: rink").press("clock away clock 1 clock")
    assert box.score == (0, 1)
    box.run(4000)
    assert "4 on 5 ? 2:00" in box.screen


def test_on_five_buttons_a_minor_is_three_presses(small_box):
    small_box.begin("game: rink").press("roll away clock")
    assert small_box.state["skaters"] == {"home": 5, "away": 4}


def test_two_unknown_players_are_two_players(box):
    box.begin("game: rink").press("1 clock 1 clock")
    assert box.state["skaters"]["home"] == 3


def test_shirt_numbers_are_given_and_corrected_later(box):
    box.begin("game: rink").press("2 clock clock 3")
    box.choose("Penalty #?")
    box.press("1 home home home clock")
    assert box.state["penalties"]["away"][0]["player"] == "17"
    box.press("home 3")
    box.choose("Goal 1")
    box.press("clock 4 clock 3")
    box.choose("Penalty #17")
    box.press("2 1 clock")
    assert sheet(box, "Goals")[0][2:] == ("#4", "power play")
    assert sheet(box, "Penalties")[0][2] == "#21"


def test_third_period_4_31_six_to_two_is_a_few_presses_away(box):
    box.begin("game: rink")
    keys = "6 1 3 home home clock 4 3 1 6 2 clock"
    box.press(keys)
    assert (box.state["period"], box.state["clock"], box.score) == (3, 271, (6, 2))


def test_on_five_buttons_too(small_box):
    small_box.begin("game: rink").press("roll roll clock")
    for step in (-1, -2, 4, 3, 1, 6, 2):
        small_box.press(*["away" if step > 0 else "home"] * abs(step), "clock")
    assert (small_box.state["period"], small_box.state["clock"]) == (3, 271)
    assert small_box.score == (6, 2)


def test_a_pick_up_that_is_partly_wrong_changes_nothing(box):
    box.begin("game: rink").press("6 1 2 6 1 1 1 5 5 clock")
    assert "at most 20:00" in box.screen
    assert box.events == []


def test_a_match_is_picked_up_in_overtime(box):
    box.begin("game: rink", "overtime-length: 5:00").press("6 1 4 home home clock 2 1 1 3 3 clock")
    assert (box.state["period"], box.state["clock"], box.state["phase"]) == (4, 131, "play")


def test_only_a_player_who_may_go_on_gets_the_released_sound(box):
    box.begin("game: rink", "penalty home 7 minor", "penalty away 9 minor coincidental")
    box.enter("start")
    began = box.now
    box.run(121_000)
    assert box.sounded("released") == [began + 120_000]
    assert "Away #9 returns at the next stoppage" in box.screen


def test_a_break_ends_with_a_sound_but_quietly_if_play_starts_early(box):
    box.begin("game: rink", "period-length: 0:10", "break-length: 1:00", "start")
    box.run(75_000)
    assert len(box.sounded("break-over")) == 1
    box.press("clock")
    box.run(20_000)
    assert "Break" in box.screen
    box.press("clock clock")
    box.run(120_000)
    assert len(box.sounded("break-over")) == 1


def test_a_time_out_moves_no_penalty(box):
    box.begin("game: rink", "penalty home 7 minor").press("6")
    box.choose("Time-out: Away")
    box.run(31_000)
    assert box.state["penalties"]["home"][0]["left"] == 120
    assert box.sounded("break-over")


def test_young_players_change_lines_every_ninety_seconds_of_play(box):
    box.choose("Rink timer", "Young players", "Start")
    box.run(1000)
    began = box.now
    box.press("clock")
    box.run(200_000)
    assert box.sounded("line-change") == [began + 90_000, began + 180_000]


def test_table_hockey_rounds_repeat_by_themselves(box):
    box.choose("Rink timer", "Table hockey", "Sounds and rounds", "Next round after")
    box.press("clock 1 clock clock undo")
    box.choose("Start")
    box.run(1000)
    start = box.now + 15_000
    box.press("clock")
    box.run(15_000 + 300_000 + 60_000 + 1000)
    assert box.sounded("interval-call") == [start + 100_000, start + 200_000]
    assert box.sounded("warning") == [start + 270_000]
    assert box.sounded("countdown") == [start - 15_000, start + 345_000]
    assert box.sounded("start") == [start, start + 360_000]
    assert box.state["running"]
    assert [match["over"] for match in box.service.reader.summaries()] == [False, True]


def test_undoing_the_start_cancels_the_horn(box):
    box.begin("game: rink", "period-length: 0:10").press("clock undo")
    box.run(20_000)
    assert box.sounded("horn") == box.sounded("tick") == []


def test_a_menu_left_open_gives_the_keys_back_while_the_clock_runs(box):
    box.begin("game: rink", "start").press("6")
    assert "19:59" in box.screen
    box.run(21_000)
    box.press("home")
    assert box.score == (1, 0)


def test_a_jump_in_the_time_of_day_moves_no_clock_and_no_order(box):
    box.begin("game: rink", "start")
    box.time_of_day -= 10**9
    box.run(9000)
    assert box.state["clock"] == 1190
    box.begin("game: cross-check")
    assert [match["game"] for match in box.service.reader.summaries()] == ["cross-check", "rink"]


def test_the_clocks_that_leave_a_side_short_are_the_ones_shown(box):
    box.begin("game: rink", "penalty away 7 minor coincidental", "penalty away 8 major")
    box.enter("penalty away 9 double-minor")
    box.run(5000)
    assert "9 4:00 8 5:00 +1" in box.screen
    assert [each["player"] for each in box.state["penalties"]["away"]] == ["7", "8", "9"]


def test_a_minor_with_a_misconduct_shows_when_the_power_play_ends(box):
    box.begin("game: rink", "penalty away 7 minor", "penalty away 7 misconduct")
    assert "5 on 4 7 2:00" in box.screen
    box.enter("start")
    box.run(120_000)
    assert "5 on 5 7 10:00" in box.screen


def test_one_digit_and_clock_is_a_number_of_one_digit(box):
    box.begin("game: rink", "penalty home ? minor").press("3 clock 5 clock")
    assert box.state["penalties"]["home"][0]["player"] == "5"


def test_the_latest_goal_is_the_first_offered_for_a_scorer(box):
    box.begin("game: rink", "goal home", "goal away", "start").press("3 clock 5 clock")
    assert box.events[-1] == "scorer away 5 1"


def test_the_screen_says_who_goes_on_next(box):
    box.begin(
        "game: rink", *(f"penalty home {n} minor" for n in (6, 7, 8)), "set penalty home 6 0:10"
    )
    box.enter("start")
    box.run(20_000)
    assert "Home: Next on: #6" in box.screen


def test_a_shootout_on_five_buttons(small_box):
    box = small_box.begin("game: rink", "periods: 1", "period-length: 0:01", "shootout: 2", "start")
    box.run(6000)
    assert "HOME, AWAY: goal  CLOCK: miss" in box.screen
    box.press("clock")
    box.choose("Away")
    box.press("home clock")
    assert box.events[1:] == ["attempt away miss", "attempt home goal", "attempt away miss"]
    assert (box.state["winner"], box.score) == ("home", (1, 0))


def test_the_clock_key_is_the_face_off_while_a_penalty_waits_for_it(box):
    box.begin("game: rink", "running-time: yes", "penalties-start: face-off", "start")
    box.press("1 clock")
    box.run(5000)
    assert "CLOCK: face-off" in box.screen
    box.press("clock")
    assert (box.events[-1], box.state["running"]) == ("faceoff", True)


def test_a_shot_from_a_phone_is_silent_and_leaves_the_goal_on_the_screen(box):
    box.begin("game: rink").press("home")
    box.run(1000)
    box.forget_sounds()
    box.enter("shot away")
    box.run(500)
    assert "GOAL for Home" in box.screen
    assert not [hz for _, hz in box.bench.piezo.heard if hz]


def test_the_next_round_can_be_held_and_then_started(box):
    box.begin("game: rink", "repeat-after: 2:00", "finish").press("6")
    box.choose("Hold the next round")
    box.run(200_000)
    box.press("6")
    box.choose("Next round now")
    box.run(3500)
    assert (box.state["phase"], box.state["running"]) == ("play", True)


def test_a_break_from_the_menu_asks_for_its_length(box):
    box.begin("game: rink", "break-length: 5:00")
    box.press("6")
    box.choose("Start a break")
    box.press("clock 2 3 clock")
    assert box.events == ["break 2:30"]
