"""What goes wrong at the door: a pass not sold, the wrong person, a name with no reading."""

import pytest

from parlor.billing.game_fees import GameTariff
from parlor.billing.pricing import Offer, Pass, Pricing
from parlor.counter import floor, members, people
from parlor.counter.reporting.attendance import attendance_on
from tests.house import FOUR, HOUSE, figures
from tests.ui.floor.jobs import here

DAY_PASS = Pass(name="1日パス", yen=1500, rules=["kenko"])


@pytest.fixture
def staff(parlor, open_window):
    offers = [HOUSE.offers[0], Offer(rules="kenko", tariff=GameTariff())]
    parlor.change(offers=offers, pricing=Pricing(passes=[DAY_PASS]))
    return open_window()


def visitors_counted(parlor):
    return figures(parlor.report())["営業の内訳"]["セット以外の来客"]


def test_rules_with_no_fee_come_with_their_pass_unless_staff_take_it_off(parlor, staff):
    staff.press("来店", "健康麻雀", "佐藤")
    staff.press("来店", "なし", "健康麻雀", "鈴木")
    assert parlor.dues() == {"佐藤": 1500}
    assert [staff.button(name).note for name in FOUR[:2]] == ["0分 ¥1,500", "0分 パスなし"]


def test_whoever_plays_for_nothing_is_marked_until_the_pass_is_sold(parlor, staff):
    floor.check_in(parlor.counter, parlor.people["佐藤"].id, pass_=DAY_PASS)
    game_id = parlor.start([*FOUR[:3], "森"], "kenko")
    staff.window.tick()
    assert staff.button("1卓").note.startswith("起 佐藤、鈴木 パスなし、髙橋 パスなし、森 本走")
    staff.press("注文・会計", "鈴木", "パスを販売", "閉じる")
    parlor.record(game_id, type="order", seats=[0])
    floor.clear_table(parlor.counter, game_id)
    staff.window.tick()
    assert [staff.button(name).note for name in FOUR[:3]] == ["¥1,500", "¥1,500", "パスなし"]


@pytest.mark.parametrize("rules", ["東南荘 四麻", "健康麻雀"])
def test_a_wrong_check_in_is_undone_and_counts_for_nothing(parlor, staff, rules):
    staff.press("来店", rules, "佐藤", "受付を戻す")
    assert (here(parlor), parlor.dues(), visitors_counted(parlor)) == ({}, {}, [0])
    assert not any(each.visits for each in members.register(parlor.counter).listed("all", "number"))
    staff.press("来店", "佐藤")
    assert visitors_counted(parlor) == [1]


def test_a_check_in_that_was_taken_back_is_not_the_members_last_visit(parlor):
    counter, person = (
        parlor.counter,
        people.add_member(parlor.counter, people.Details(name="林")).id,
    )
    floor.undo_check_in(counter, floor.check_in(counter, person))
    assert members.profile(counter, person).last_visit is None
    floor.check_out(counter, floor.check_in(counter, person))
    came = members.profile(counter, person).last_visit
    parlor.clock.advance(hours=1)
    for _ in range(2):
        floor.undo_check_in(counter, floor.check_in(counter, person))
    assert came
    assert members.profile(counter, person).last_visit == came


def test_a_holder_who_never_came_is_off_the_attendance_list(parlor, staff):
    person = parlor.people["佐藤"].id
    first = floor.check_in(parlor.counter, person, pass_=DAY_PASS)
    floor.pay_and_leave(parlor.counter, [parlor.tab("佐藤")])
    floor.undo_check_in(parlor.counter, second := floor.check_in(parlor.counter, person))
    with parlor.counter.read() as reader:
        assert (first != second, len(attendance_on(reader, [reader.head.day_id]))) == (True, 1)


def test_a_check_in_is_not_undone_once_they_have_sat_down(parlor, staff):
    staff.press("来店", "佐藤")
    parlor.start()
    staff.press("受付を戻す")
    assert ("受付は戻せません" in staff.reads(), visitors_counted(parlor)) == (True, [4])


@pytest.mark.parametrize(
    ("opening", "register"), [("来店", "会員に登録して受付"), ("2卓", "会員に登録")]
)
def test_a_pasted_name_is_asked_for_its_reading(parlor, staff, opening, register):
    staff.press(opening, *["東南荘 四麻"] * (opening == "来店"))
    staff.focus.insert("小林")
    staff.press(register)
    staff.type("コバヤシ")
    assert [each.name for each in people.find_members(parlor.counter, "こば")] == ["小林"]


def test_the_panel_says_what_is_owed_for(parlor, staff):
    parlor.start()
    staff.press("注文・会計", "鈴木", "コーヒー", "閉じる", "注文・会計", "鈴木")
    assert "1卓、コーヒー×1" in staff.reads()


def test_no_key_is_on_two_buttons_whatever_has_come_up(parlor, staff):
    parlor.play()
    staff.press("注文・会計", "佐藤", "現金で退店")
    for button in (staff.window.header.printing, staff.window.header.calls):
        button.show()
    keys = [button.key for button in staff.buttons() if button.key]
    assert (staff.offers("領収書"), len(keys)) == (True, len(set(keys)))
