from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from parlor.store.books import table_of
from parlor.store.tables.base import Head, Row
from parlor.store.tables.every import METADATA
from parlor.store.tables.people import Person


def models(kind=Row):
    for each in kind.__subclasses__():
        yield from [each] if hasattr(each, "__table__") else models(each)


def test_the_books_read_every_table_as_sqlalchemy_does(parlor):
    parlor.play()
    assert {table_of(model) for model in models()} == set(METADATA.tables.values())
    with parlor.counter.read() as reader:
        for model in models():
            theirs = reader.books.where(model)
            # As text, since 1 equals True.
            assert [repr(row._asdict()) for row in reader.books.all(model)] == [
                repr(row._asdict()) for row in theirs
            ]


def test_a_new_row_gets_its_models_defaults_and_is_found_by_any_type_of_value(counter):
    born = date(1990, 2, 3)
    with counter.writing() as books:
        key = books.add(Person, kind="member", name="a':b", search_key="", birthday=born)
        [row] = books.where(Person, Person.id == key, Person.birthday == born)
        assert (row.name, row.customer_class, row.barred) == ("a':b", "general", False)
        assert books.all(Person, birthday=[born], barred=False, number=None) == [row]


def test_a_time_in_any_zone_is_stored_as_the_same_moment(counter):
    in_tokyo = datetime(2026, 1, 1, 3, tzinfo=timezone(timedelta(hours=9)))
    with counter.writing() as books:
        books.update(Head, 1, clock=in_tokyo)
        assert books.where(Head)[0].clock == datetime(2025, 12, 31, 18, tzinfo=UTC)


@pytest.mark.parametrize("count", [0, 1, 4, 5, 16, 17, 600])
def test_a_list_of_any_length_finds_its_rows(counter, count):
    with counter.writing() as books:
        guests = [{"kind": "guest", "name": str(n), "search_key": ""} for n in range(count + 1)]
        books.add_many(Person, guests)
        names = [str(n) for n in range(count)]
        assert [row.name for row in books.all(Person, name=names)] == names


def test_only_a_write_that_changes_something_is_counted(counter):
    with counter.writing() as books:
        key = books.add(Person, kind="guest", name="a", search_key="")
        books.update(Person, key, name="a")
        books.delete(Person, name="b")
        assert books.changes == 1
        books.update(Person, key, name="b")
        books.delete(Person, name="b")
        assert books.changes == 3
