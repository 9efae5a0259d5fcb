"""Rules that the worked games do not reach."""

import pytest
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.hand_calculating.scores import ScoresCalculator

from parlor.rules import values
from parlor.rules.catalog import PRESET_NAMES, preset
from parlor.rules.entries import Options
from parlor.rules.errors import RuleError
from parlor.rules.game import play
from tests.house import entry, refused

ALL_NOTEN = {"type": "draw"}


def game(rules, *entries, **options):
    return play(preset(rules), Options(**options), [entry(**fields) for fields in entries])


def ron(winner, discarder, riichi=(), **win):
    return {"type": "ron", "from": discarder, "riichi": riichi, "wins": [{"seat": winner, **win}]}


def tsumo(winner, **win):
    return {"type": "tsumo", "wins": [{"seat": winner, **win}]}


def foul(seat, name, **more):
    return {"type": "foul", "seat": seat, "foul": name, **more}


def refusal(rules, *entries):
    with pytest.raises(RuleError) as raised:
        game(rules, *entries)
    return raised.value.code, raised.value.entry


@pytest.mark.parametrize("by_dealer", [False, True])
@pytest.mark.parametrize("by_tsumo", [False, True])
def test_every_han_and_fu_is_worth_what_the_mahjong_package_says(by_dealer, by_tsumo):
    rules = preset("tenhou-yonma")
    config = HandConfig(is_tsumo=by_tsumo, player_wind=27 if by_dealer else 28)
    for han in range(1, 20):
        for fu in values.possible_fu(rules, han, by_tsumo):
            theirs = ScoresCalculator.calculate_scores(han, fu, config)
            base = values.base_points(rules, han, fu)
            if by_tsumo:
                assert values.tsumo_shares(rules, base, by_dealer) == (
                    theirs["additional"],
                    theirs["main"],
                )
            else:
                assert values.ron_value(rules, base, by_dealer) == theirs["main"]


@pytest.mark.parametrize("name", PRESET_NAMES)
@pytest.mark.parametrize("winner", [0, 1])
def test_announced_points_pay_the_same_as_the_han_and_fu_behind_them(name, winner):
    rules = preset(name)
    for han in (1, 2, 3, 4, 5, 6, 8, 11, 13):
        for fu in values.possible_fu(rules, han, tsumo=True):
            shares = values.tsumo_shares(rules, values.base_points(rules, han, fu), winner == 0)
            announced = tsumo(winner, points=shares if winner else shares[:1])
            assert game(name, announced).state == game(name, tsumo(winner, han=han, fu=fu)).state


def test_points_that_no_hand_is_worth_are_refused():
    assert refusal("tonanso-yonma", ron(0, 1, points=[1000])) == ("impossible", 0)


def test_32000_by_points_is_a_counted_yakuman_with_no_prize():
    assert game("shugi-sanma", ron(1, 2, points=[32000])).state.chips == (0, 0, 0)


def test_an_assumed_value_is_marked_and_a_published_one_is_not():
    assert {"start", "settlement.rounding"} <= set(preset("tonanso-yonma").assumed)
    assert "start" not in preset("tonanso-buu").assumed
    assert "fouls.furiten-riichi" not in preset("tonanso-yonma").assumed


def test_several_players_who_owe_a_chombo_at_a_draw_each_pay():
    fouls = [foul(seat, "bad-kan-in-riichi") for seat in (0, 1)]
    assert game("sudden-death-yonma", *fouls, ALL_NOTEN).state.scores == (
        19000,
        19000,
        31000,
        31000,
    )


def test_two_noten_riichi_are_one_entry_and_both_pay():
    both = foul(0, "noten-riichi", also=[2], riichi=[0, 2])
    assert game("tonanso-yonma", both).state.scores == (17000, 33000, 17000, 33000)


def test_a_penalty_stays_in_the_deposit_through_a_replay():
    state = game("tonanso-yonma", foul(1, "empty-call"), {"type": "chombo", "seat": 2}).state
    assert (state.deposit, state.scores) == (1000, (29000, 28000, 13000, 29000))


def test_nobody_is_bust_by_a_penalty_until_the_hand_ends():
    down_to_nothing = [ron(2, 1, han=11), foul(1, "empty-call")]
    assert game("sudden-death-yonma", *down_to_nothing).result is None
    assert game("sudden-death-yonma", *down_to_nothing, ALL_NOTEN).result.reason == "bust"


def test_a_fine_paid_in_riichi_does_not_unmake_the_riichi():
    last_1000, draw = ron(2, 1, han=11), {"type": "draw", "tenpai": [1], "riichi": [1]}
    assert (
        game("tonanso-yonma", last_1000, foul(1, "false-kan-call-in-riichi"), draw).state.deposit
        == 2000
    )
    assert refusal("tonanso-yonma", last_1000, foul(1, "empty-call"), draw) == ("riichi-short", 2)


def test_the_bust_prize_goes_to_top_when_nobody_won():
    state = game("tonanso-yonma", ron(2, 1, han=11), {"type": "chombo", "seat": 1}).state
    assert (state.end, state.chips) == ("bust", (0, -1, 1, 0))


def test_when_no_caller_has_a_yakuman_every_caller_pays_a_chombo():
    both = {"type": "ron", "from": 0, "wins": [{"seat": 1, "han": 5}, {"seat": 2, "han": 6}]}
    assert game("tonanso-yakuman", both).state.scores == (33000, 17000, 17000, 33000)


def test_an_abort_that_passes_the_deal_ends_the_last_hand():
    abort = {"type": "abort", "reason": "four-kans"}
    assert game("cold-yonma", *[ALL_NOTEN] * 7, abort).result.reason == "last-hand"


def test_a_stop_must_come_straight_after_the_hand():
    stays = [*[ALL_NOTEN] * 5, {"type": "draw", "tenpai": [2]}]
    assert refusal("shugi-sanma", *stays, foul(0, "empty-call"), {"type": "stop"}) == (
        "cannot-stop",
        7,
    )


def test_on_tenhou_the_liable_player_pays_the_honba_of_a_ron():
    state = game("tenhou-yonma", ALL_NOTEN, ron(2, 3, yakuman=1, liable=0)).state
    assert state.scores == (8700, 25000, 57300, 9000)


def test_tenhou_runs_on_for_one_more_round_at_most():
    assert game("tenhou-sanma-east", *[ALL_NOTEN] * 5).result is None
    assert game("tenhou-sanma-east", *[ALL_NOTEN] * 6).result.reason == "last-hand"


def test_buu_scores_entered_after_a_yakuman_make_all_three_pay():
    final = {"type": "final", "scores": [8000, 40000, -24000, 8000], "yakuman": True}
    assert [own.chips for own in game("tonanso-buu", final).result.standings] == [-20, 60, -20, -20]


def test_a_sum_that_is_off_says_by_how_much():
    with refused("scores-short") as raised:
        game("tonanso-yonma", {"type": "final", "scores": [40000, 30000, 20000, 8700]})
    assert "1,300点足りません" in str(raised.value)
