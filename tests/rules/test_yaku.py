import pytest

from parlor.rules.catalog import preset
from parlor.rules.describe import yaku_text
from parlor.rules.entries import Win
from parlor.rules.rulebook import look_up, rulebook
from parlor.rules.yaku import Hand, house_dora, house_yaku
from tests.house import refused
from tests.rules.custom import code_of, own, played, ron, tsumo


def hand(rules, *yaku, by_tsumo=False, is_open=False, by_dealer=False):
    built = Hand(preset(rules), by_tsumo, by_dealer, is_open)
    for name in yaku:
        assert built.can_tick(name), name
        built = built.ticked(name)
    return built


@pytest.mark.parametrize(
    ("rules", "yaku", "is_open", "han"),
    [
        ("tonanso-yonma", "chanta", False, 2),
        ("tonanso-yonma", "chinitsu ittsu", True, 6),
        ("tonanso-yonma", "shousangen haku hatsu honitsu toitoi honroutou", True, 10),
        ("tonanso-yonma", "riichi ippatsu pinfu junchan sanshoku iipeikou", False, 9),
        ("tonanso-yonma", "seat-wind round-wind sanshoku", False, 4),
        ("tonanso-sanma", "north", True, 1),
        ("shugi-sanma", "chanta", False, 4),
        ("shugi-sanma", "chanta", True, 2),
        ("shugi-sanma", "junchan", False, 6),
        ("shugi-sanma", "junchan", True, 4),
        ("shugi-sanma", "honroutou chiitoitsu", False, 4),
        ("shugi-sanma", "renhou tanyao", False, 9),
        ("shugi-sanma", "open-riichi chiitoitsu-1", False, 6),
        ("shugi-sanma", "chiitoitsu-3", False, 12),
        ("shizumi-sanma", "chiitoitsu-2", False, 2),
        ("nashinashi-sanma", "chiitoitsu-2", False, 4),
        ("nashinashi-sanma", "kanburi sanrenkou", True, 3),
    ],
)
def test_yaku_are_worth_what_the_house_says(rules, yaku, is_open, han):
    built = hand(rules, *yaku.split(), is_open=is_open)
    built.check()
    assert built.han == han


@pytest.mark.parametrize(
    ("rules", "own_yakuman"),
    [
        ("tenhou-yonma", ""),
        ("tonanso-yonma", "renhou"),
        ("tonanso-yakuman", "renhou daisharin suurenkou benikujaku kinmonkyou"),
        ("cold-yonma", "renhou"),
        ("shizumi-sanma", "renhou daisharin manzu-honitsu"),
        ("sudden-death-yonma", "daisharin"),
        ("nashinashi-sanma", "daisharin suurenkou"),
        ("shugi-sanma", "daisharin manzu-honitsu forced-deal-in"),
    ],
)
def test_each_house_has_its_own_yakuman_beside_the_usual_twelve(rules, own_yakuman):
    yakuman = [name for name, value in house_yaku(preset(rules)).items() if value == "yakuman"]
    assert yakuman[12:] == own_yakuman.split()


@pytest.mark.parametrize(
    ("ticked", "barred"),
    [
        ("pinfu", "toitoi haku chiitoitsu sanankou rinshan"),
        ("tanyao", "chanta junchan ittsu honitsu honroutou chun"),
        ("chiitoitsu", "iipeikou ryanpeikou toitoi chanta chankan"),
        ("chanta", "junchan honroutou toitoi ittsu chinitsu"),
        ("honitsu", "chinitsu sanshoku sanshoku-doukou"),
        ("haku hatsu", "chun sanshoku sanshoku-doukou"),
        ("houtei", "chankan haitei tsumo"),
        ("kokushi", "suuankou daisangen tsuuiisou riichi"),
        ("daisangen", "daisuushii ryuuiisou chinroutou"),
        ("", "ippatsu tenhou chiihou kanburi open-riichi daisharin"),
    ],
)
def test_yaku_that_exclude_each_other_or_that_the_house_lacks_cannot_be_ticked(ticked, barred):
    built = hand("tonanso-yonma", *ticked.split())
    assert list(filter(built.can_tick, barred.split())) == []


def test_a_closed_tsumo_counts_itself_and_opening_the_hand_drops_what_needs_it_closed():
    built = hand("tonanso-yonma", "riichi", "ippatsu", "tanyao", by_tsumo=True).counted("ura", 2)
    assert (built.han, built.opened(True).yaku, built.opened(True).han) == (6, ("tanyao",), 1)


def test_nashinashi_has_no_open_tanyao_no_pinfu_tsumo_and_no_win_on_luck_alone():
    assert not hand("nashinashi-sanma", "toitoi", is_open=True).can_tick("tanyao")
    assert not hand("nashinashi-sanma", by_tsumo=True).can_tick("pinfu")
    with refused("luck-alone"):
        hand("nashinashi-sanma", "kanburi").check()
    assert hand("sudden-death-yonma", "houtei").check() is None


def test_buu_counts_no_ippatsu_ura_or_red():
    assert house_dora(preset("tonanso-buu")) == ["dora"]
    assert not hand("tonanso-buu", "riichi").can_tick("ippatsu")


def test_pinfu_and_seven_pairs_settle_the_fu():
    assert hand("cold-yonma", "pinfu").fu == 30
    assert hand("cold-yonma", "pinfu", by_tsumo=True).fu == 20
    assert hand("cold-yonma", "chiitoitsu").fu == 25


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        (ron(1, 2, han=3, fu=30, yaku=["tanyao"], dora={"dora": 1}), "impossible"),
        (ron(1, 2, han=1, fu=30, yaku=["riichi"]), "impossible"),
        (ron(1, 2, han=1, fu=40, yaku=["pinfu"]), "impossible"),
        (ron(1, 2, han=2, fu=30, dora={"dora": 2}), "impossible"),
        (ron(1, 2, han=2, fu=30, yaku=["tanyao", "tanyao"]), "impossible"),
        (ron(1, 2, han=2, fu=30, yaku=["tanyao"], dora={"north": 1}), "not-in-rules"),
        (ron(1, 2, han=13, yaku=["kokushi"]), "impossible"),
        (ron(1, 2, yakuman=1, yaku=["daisharin"]), "not-in-rules"),
        (tsumo(1, yakuman=1, yaku=["tenhou"]), "impossible"),
    ],
)
def test_the_yaku_in_a_record_must_come_to_its_value(entry, code):
    assert code_of(preset("tonanso-yonma"), entry) == code


def test_only_a_yakuman_that_can_be_fed_has_liability():
    four_kans = tsumo(1, yakuman=1, yaku=["suukantsu"], liable=2)
    assert played(preset("cold-yonma"), four_kans).state.scores == (25000, 57000, -7000, 25000)
    assert code_of(preset("tonanso-yonma"), four_kans) == "not-in-rules"


def test_a_wins_yaku_are_put_in_words():
    win = Win(seat=0, han=5, yaku=("chanta",), dora={"north": 1})
    assert yaku_text(preset("shugi-sanma"), win) == "チャンタ、抜き北 1"
    assert yaku_text(preset("shugi-sanma"), Win(seat=0, yakuman=1)) == ""


@pytest.mark.parametrize(
    ("rules", "typed", "answer"),
    [
        ("shugi-sanma", "国士", "暗カンの牌でもロンできます"),
        ("cold-yonma", "国士 暗かん", "ロンできず"),
        ("nashinashi-sanma", "ﾌﾘﾃﾝ", "流局ならチョンボ"),
        ("sudden-death-yonma", "王牌", "14枚"),
        ("sudden-death-yonma", "人和", "なし"),
        ("shizumi-sanma", "北", "一発は続きます"),
    ],
)
def test_the_rule_book_answers_a_dispute_in_its_first_lines(rules, typed, answer):
    found = look_up(rulebook(preset(rules)), typed)
    assert any(answer in line.text for line in found[:3])


def test_the_rule_book_is_made_from_the_values():
    chapters = rulebook(own(win__honba_ron=1500, yaku={"chanta": [3, 2]}))
    posted = {line.topic: line.text for _, lines in chapters for line in lines if line.posted}
    assert (posted["積み棒（ロン）"], posted["チャンタ"]) == ("1,500点", "3翻（鳴き2翻）")
    assert "割れ目" not in posted
