from datetime import date

import pytest

from parlor.billing.game_fees import GameTariff
from parlor.billing.pricing import Discount, Offer, Pass, Pricing, StampCard
from parlor.billing.rental_fees import Hours


@pytest.fixture
def settings(staff):
    def opened(page):
        staff.window.go("settings", page)
        staff.by_touch = True
        return staff

    return opened


def test_a_class_of_the_house_s_own_gets_a_price_and_so_do_weekend_games(parlor, settings):
    staff = settings("prices")
    staff.press("追加", "料金区分")
    staff.type("女性")
    staff.row("¥400")
    staff.fill("女性（円）", 300)
    staff.press("追加", "月", "火", "水", "木", "金", "OK")
    assert "1人1ゲーム" in staff.window.top.problem.text()
    staff.fill("1人1ゲーム（円）", 500)
    staff.press("OK", "保存")
    tariff = parlor.counter.house.offers[0].tariff
    assert tariff.class_seats["女性"] == 300
    assert [(band.hours.days, band.seat) for band in tariff.bands] == [((5, 6, 7), 500)]
    assert "女性 ¥300" in staff.reads()


def test_a_method_is_removed_and_comes_back_as_itself(parlor, settings):
    staff = settings("methods")
    staff.row("現金")
    assert not staff.offers("削除")
    staff.press("閉じる")
    staff.row("クレジットカード")
    staff.press("削除")
    for name in ("電子マネー", "カード"):
        staff.press("追加")
        staff.type(name)
    assert [method.key for method in parlor.counter.house.pricing.methods_taken] == [
        "cash",
        "card",
        "qr",
        "電子マネー",
    ]


def test_rules_that_are_played_on_a_pass_show_its_price_and_do_not_look_free(parlor, settings):
    parlor.change(
        offers=[Offer(rules="kenko", tariff=GameTariff())],
        pricing=Pricing(passes=[Pass(name="1日パス", yen=1500, rules=["kenko"])]),
    )
    said = settings("prices").reads()
    assert "1日パス ¥1,500" in said
    assert "1人 ¥0" not in said


def test_a_pass_and_a_preset_discount_are_added(parlor, settings):
    staff = settings("prices")
    staff.press("追加", "健康麻雀パス", "半日")
    staff.fill("名前", "午前パス")
    staff.fill("価格（円）", "８００")
    staff.press("保存")
    staff.press("追加", "値引き", "%")
    staff.fill("名前", "雨の日")
    staff.fill("値引き", 110)
    staff.press("保存")
    assert "100%まで" in staff.reads()
    staff.fill("値引き", 10)
    staff.press("保存")
    pricing = parlor.counter.house.pricing
    assert pricing.passes == (
        Pass(name="午前パス", yen=800, span="half-day", rules=["tonanso-yonma"]),
    )
    assert pricing.discounts == (Discount(name="雨の日", size=10, unit="percent"),)


def test_a_price_is_set_for_a_date_and_called_off(parlor, settings):
    staff = settings("prices")
    staff.row("コーヒー")
    staff.fill("価格（円）", 250)
    staff.press("日付を決める", "保存")
    house = parlor.counter.house
    [change] = house.pricing.changes
    assert (house.goods[0].yen, change.since, change.new.yen) == (200, date(2027, 1, 1), 250)
    staff.row("から ¥250")
    staff.press("予定を取りやめる")
    assert parlor.counter.house.pricing.changes == ()


def test_a_pass_is_given_its_rules_days_and_hours_and_a_stamp_card_is_begun(parlor, staff):
    parlor.change(offers=[Offer(rules=name, tariff={}) for name in ("free-yonma", "kenko")])
    staff.window.go("settings", "prices")
    staff.press("追加", "健康麻雀パス", "土", "日", "祝", "健康麻雀")
    for label, text in {
        "名前": "平日",
        "価格（円）": 900,
        "開始": "10:00",
        "終了": "16:00",
    }.items():
        staff.fill(label, text)
    staff.press("保存")
    assert "ルールを1つ以上" in staff.reads()
    staff.press("健康麻雀", "保存", "追加", "スタンプカード", "来店ごと（1日1個）", "保存")
    pricing = parlor.counter.house.pricing
    hours = Hours(days=range(5), start=600, end=960)
    assert pricing.passes == (Pass(name="平日", yen=900, rules=["kenko"], hours=hours),)
    assert pricing.stamp_card == StampCard(stamp_for="visit", stamps=10)
