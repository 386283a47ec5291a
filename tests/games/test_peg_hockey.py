from tests.games.play import Play, both


def pegs(*settings):
    return Play("dice-hockey-pegs", *settings)


def test_the_third_period_ends_the_match_if_a_team_leads():
    game = pegs()("goal home; turn 8; end").shows(period=2, turn=1)
    game("period 3; end").shows(phase="over", winner="home").refuses("goal away", "over")
    assert game.calls[-1].side == "home"


def test_a_level_score_goes_to_overtime_which_only_a_goal_ends():
    game = pegs("periods: 1")("end").shows(period=2, phase="play")
    assert game.board.pegs["period"] == 3
    game.refuses("end", "only with a goal")("goal away").shows(phase="over", winner="away")


def test_a_goal_taken_back_after_the_end_reopens_the_match():
    game = pegs("periods: 1")("goal home; end; no-goal home").shows(phase="play", period=2)
    game.refuses("no-goal home", "no goal to take back")("set score away 2").shows(winner="away")


def test_the_box_holds_a_penalty_or_a_fight_until_its_release():
    game = pegs().refuses("release home", "nobody in the box")
    game("penalty away").shows(in_box=both(False, True))
    assert (game.board.pegs["box-home"], game.board.pegs["box-away"]) == (None, 0)
    game("fight; release away").shows(in_box=both(True, False))


def test_the_box_score_leaves_out_a_goal_that_was_taken_back():
    game = pegs()("penalty away; goal home; end; goal home; no-goal home; fight; goal home")
    assert game.table("Goals by period")[1] == ["Home", 1, 1, 0, 2]
    assert game.table("Totals")[1:] == [["Home", 0, 1], ["Visitor", 1, 0]]


def test_the_tracks_set_the_limits():
    pegs().refuses("turn 9", "from 1 to 8").refuses("period 5", "from 1 to 4")
