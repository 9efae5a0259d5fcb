from datetime import datetime

import pytest

from parlor.rules.catalog import preset
from parlor.rules.entries import Options
from parlor.rules.game import play
from parlor.standings.figures import figures_of
from parlor.standings.outcomes import outcomes
from parlor.standings.rating import RATE_UNIT, Rating, Stake, rated, reissued, stake_of
from tests.house import TOKYO, entry


def game_of(*entries, rules="tonanso-yonma", **options):
    return play(preset(rules), Options(**options), [entry(**fields) for fields in entries])


def final(*scores):
    return {"type": "final", "scores": scores}


def ron(winner, discarder, **value):
    return {"type": "ron", "from": discarder, "wins": [{"seat": winner, **value}]}


def bases(game, table):
    counted = enumerate(outcomes(game.result, {}))
    return [getattr(stake_of(game, game.result, s, own, False), table) for s, own in counted]


def figures(game, seat):
    return figures_of(game, game.result, seat, outcomes(game.result, {})[seat], None)


def at(rate, **fields):
    return Rating(places=rate * RATE_UNIT, **fields)


def rate_after(own, others, stake):
    return rated([own, *others], [stake] * 4)[0].places / RATE_UNIT


@pytest.mark.parametrize(
    ("scores", "wanted"),
    [
        ((40000, 24000, 20000, 16000), [75, -25, -25, -25]),
        ((40000, 25000, 20000, 15000), [25, 15, -20, -20]),
        ((30000, 28000, 27000, 15000), [20, 0, 0, -20]),
        ((25000, 25000, 25000, 25000), [20, 0, 0, -20]),
    ],
)
def test_the_three_below_table_goes_by_how_many_end_below_the_start(scores, wanted):
    assert bases(game_of(final(*scores)), "three_below") == wanted
    assert bases(game_of(final(*scores)), "places") == [30, 10, -10, -30]


def test_three_players_have_one_base_under_either_table():
    game = game_of(final(20000, 60000, 25000), rules="tonanso-sanma")
    assert bases(game, "places") == bases(game, "three_below") == [-20, 20, 0]


SEALED = (
    {"type": "tsumo", "wins": [{"seat": 0, "yakuman": 1}]},
    ron(1, 2, han=6),
)


def test_whoever_wins_the_last_hand_and_stays_one_of_three_below_takes_the_loss():
    game = game_of(*SEALED)
    assert [own.score for own in game.result.standings] == [73000, 21300, -3300, 9000]
    assert bases(game, "three_below") == [75, -55, -10, -10]
    assert [figures(game, seat).sealed_second for seat in range(4)] == [0, 1, 0, 0]
    assert [figures(game, seat).alone_above for seat in range(4)] == [1, 0, 0, 0]
    assert [figures(game, seat).one_of_three_below for seat in range(4)] == [0, 1, 1, 1]


def test_a_chombo_that_ends_the_game_costs_30_and_gives_15_to_all_but_top():
    game = game_of(SEALED[0], {"type": "chombo", "seat": 3})
    assert bases(game, "places") == [30, 10 + 15, -10 + 15, -30 - 30]


def test_rate_moves_by_the_base_and_a_sixtieth_of_the_gap_to_the_others():
    others = [at(1500), at(1560), at(1800)]
    assert rate_after(at(1500), others, Stake(True, places=30)) == 1532


@pytest.mark.parametrize(
    ("games", "change"), [(99, 30), (100, 24), (299, 18), (300, 12), (400, 6), (5000, 6)]
)
def test_rate_moves_less_after_each_hundred_games(games, change):
    own = at(1500, games=games)
    assert rate_after(own, [at(1500)] * 3, Stake(True, places=30)) == 1500 + change


@pytest.mark.parametrize(
    ("rate", "games", "left_before", "change"),
    [
        (2000, 60, 2, -50),
        (2000, 61, 2, 0),
        (1999, 60, 2, 0),
        (2000, 49, 9, 0),
        (2000, 2000, 49, -10),
    ],
)
def test_a_player_rated_2000_who_often_leaves_loses_a_base_of_50(rate, games, left_before, change):
    own = at(rate, games=games, times_left=left_before)
    assert rate_after(own, [at(1500)] * 3, Stake(left=True)) == rate + change


def test_leaving_below_the_start_is_last_place_and_a_lost_sashiuma():
    game = game_of(final(40000, 30000, 20000, 10000), pairwise="sashiuma")
    assert outcomes(game.result, {0: True})[0] == (4, 100 - 300, 0)
    assert outcomes(game.result, {0: False})[0] is None


@pytest.mark.parametrize(
    ("balance", "day", "hour", "wanted"),
    [
        (-1200, 2, 7, -1200),
        (-1200, 2, 8, 800),
        (-2500, 2, 9, -500),
        (-2500, 9, 9, 1500),
        (0, 9, 9, 0),
    ],
)
def test_a_balance_below_zero_gains_2000_at_eight_each_morning(balance, day, hour, wanted):
    since, until = (datetime(2026, 12, d, h, tzinfo=TOKYO) for d, h in ((1, 22), (day, hour)))
    assert reissued(Rating(balance=balance * 10), since, until, TOKYO).balance == wanted * 10


def test_gains_and_losses_are_counted_by_the_hand_with_its_sticks_and_penalties():
    game = game_of(
        {**ron(1, 0, han=3, fu=30), "riichi": [1, 2]},
        {"type": "penalty", "seat": 1},
        {"type": "draw", "tenpai": [0]},
        final(25000, 25000, 25000, 25000),
    )
    own = figures(game, 1)
    assert (own.hands, own.wins, own.riichi, own.riichi_wins) == (2, 1, 1, 1)
    assert (own.gained, own.riichi_gained, own.losses, own.lost) == (4900, 4900, 1, 2000)
    assert [figures(game, seat).deal_ins for seat in range(4)] == [1, 0, 0, 0]
    assert own.games_by_hand == 0
