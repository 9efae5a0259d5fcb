from datetime import date

import pytest

from parlor.billing.rental_fees import RentalTariff
from parlor.counter import floor
from parlor.counter.core import ActionKind
from parlor.counter.days import open_day
from parlor.counter.people import Details
from parlor.counter.standings import (
    Scope,
    catch_up,
    everyone,
    head_to_head,
    played_apart,
    ranking,
    record,
    recount,
    results_between,
)
from parlor.standings.choices import StandingsChoices
from parlor.store.tables.event_steps import EventRow
from parlor.store.tables.events import EventGame, EventIndex
from tests.counter.standings.test_standings import TOP_FIRST, TOP_LAST, save, stats
from tests.house import refused

FIRST_DAY = date(2026, 12, 1)


@pytest.fixture
def rated(parlor):
    parlor.change(standings=StandingsChoices(rate_table="places", balance=True, games_all_time=1))
    return parlor


def ranked(parlor, **scope):
    found = ranking(parlor.counter, Scope(players=4, **scope)).ranked
    return [(line.person.name, line.figures.games) for line in found]


def placed(parlor, *seats):
    game_id = parlor.start()
    parlor.record(game_id, type="order", seats=seats)
    return game_id


def test_a_sets_games_move_no_ranking_rate_or_balance_and_stay_on_the_members_page(rated):
    rated.play(TOP_FIRST)
    rated.change(rental_tariffs=[tariff := RentalTariff(name="一般", hourly=1200)])
    floor.start_rental(rated.counter, "3", rated.people["伊藤"].id, 4, tariff)
    private = rated.start(table="3")
    rated.record(private, type="ron", wins=[{"seat": 3, "yakuman": 1}], **{"from": 0})
    assert ranked(rated)[0] == ("佐藤", 1)
    assert (stats(rated, "rate")["田中"], stats(rated, "balance")["田中"]) == (1470, 1950)
    assert ranking(rated.counter, Scope(players=4)).yakuman.rows == []

    tanaka = rated.people["田中"].id
    own = record(rated.counter, tanaka, Scope(players=4, apart=True))
    assert [figure.value for _, figure in own.headlines[:2]] == [1, 100]
    assert played_apart(rated.counter, tanaka) == {4}


def test_an_events_games_count_only_while_the_manager_says_so(rated):
    game_id = rated.play(TOP_FIRST)
    rated.is_honest = False  # The event is no more than the rows that the standings read.
    with rated.counter.act(ActionKind.SETTINGS) as act:
        event = act.book(EventRow, lots=0)
        act.book(EventGame, event_id=event, round=0, table=0, game_id=game_id)
        index = {"name": "大会", "date": FIRST_DAY, "format": "tournament", "is_open": True}
        act.books.add(EventIndex, id=event, counts_in_ranking=False, **index)
    rated.play(TOP_LAST)
    for counts, games, rate in ((False, 1, 1470), (True, 2, 1499), (False, 1, 1470)):
        with rated.counter.act(ActionKind.SETTINGS) as act:
            act.books.update(EventIndex, event, counts_in_ranking=counts)
            recount(act, [game_id])
        assert (stats(rated, "games")["佐藤"], int(stats(rated, "rate")["佐藤"])) == (games, rate)


def test_any_range_of_dates_is_ranked_across_whole_and_part_months(rated):
    days = [date(2026, 12, 1), date(2026, 12, 31), date(2027, 1, 15), date(2027, 2, 2)]
    for day in days:
        if day != FIRST_DAY:
            rated.close()
            rated.clock.advance(
                days=(day - rated.counter.house.business_date(rated.clock.now)).days
            )
            open_day(rated.counter, 10_000)
        rated.play(TOP_FIRST)
    for first in range(4):
        for last in range(first, 4):
            found = ranked(rated, period="dates", when=days[first], until=days[last])
            assert found[0] == ("佐藤", last - first + 1)
    assert ranked(rated, period="dates", when=days[0], until=days[1], least=3) == []
    with refused("dates-backward"):
        Scope(period="dates", when=days[1], until=days[0])


def test_results_between_dates_are_the_same_before_and_after_catching_up(parlor):
    first, second = parlor.play(TOP_FIRST), placed(parlor, 2)
    catch_up(parlor.counter)
    parlor.rescore(first, *TOP_LAST)

    def results():
        with parlor.counter.snapshot(), parlor.counter.read() as reader:
            found = results_between(reader, FIRST_DAY, FIRST_DAY, "tonanso-yonma")
        return [own[1:] for own in found if own.person_id == parlor.people["髙橋"].id]

    assert results() == [(first, 2, 100), (second, 1, 0)]
    catch_up(parlor.counter)
    assert results() == [(first, 2, 100), (second, 1, 0)]


def test_games_that_name_only_top_give_nobody_a_mean_place(rated, run):
    placed(rated, 1)
    assert ranked(rated, order="mean_place") == []
    assert [row["mean_place"] for row in everyone(rated.counter, Scope())] == [None] * 4
    rivals = head_to_head(rated.counter, rated.people["佐藤"].id, Scope(players=4))
    met = {name: (ahead.value, behind.value) for name, _, ahead, behind, _ in rivals.rows}
    assert met == {"鈴木": (0, 1), "髙橋": (0, 0), "田中": (0, 0)}
    assert run("stats")[0] == 0


def test_a_ranking_shows_a_nickname(rated):
    save(rated.counter, rated.people["佐藤"].id, Details(name="佐藤", nickname="さっちゃん"))
    rated.play(TOP_FIRST)
    assert ranking(rated.counter, Scope(players=4)).table.rows[0][1] == "さっちゃん"
