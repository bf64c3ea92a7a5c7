"""The store of rooms, on SQLite and on PostgreSQL."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sql

from rooms import codes, database, wrong_codes
from rooms import store as storing
from rooms.database import RoomError, Unreachable
from rooms.showing import Poll, Showing, Stage
from rooms.store import NoSuchRoom, Store
from tests.harness import ROOT, free_port
from tests.postgres import postgres

QUESTION = "answer/mse/double"
SHOWING = Showing("mse", "step=square", QUESTION, lessons={"mse": ("mse", "")})
TEACHER, CODE = "teacher's secret", codes.code_of("teacher's secret")


@pytest.fixture(scope="module")
def postgres_url():
    with postgres() as url:
        yield url


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def address(request, tmp_path):
    if request.param == "SQLite":
        return f"sqlite:///{tmp_path}/data/rooms.sqlite3"
    url = request.getfixturevalue("postgres_url")
    run(url, "drop schema public cascade", "create schema public")
    return url


@pytest.fixture
def replica(address):
    """Makes another server's store."""
    made = []
    yield lambda: made.append(Store(address)) or made[-1]
    for one in made:
        one.database.close()


@pytest.fixture
def store(replica):
    store = replica()
    assert store.start(TEACHER, SHOWING)
    return store


def run(address, *statements):
    """The last statement's rows, by a connection of the test's own."""
    with sql.create_engine(address, poolclass=sql.NullPool).begin() as connection:
        results = [connection.exec_driver_sql(statement) for statement in statements]
        return results[-1].all() if results[-1].returns_rows else None


def everything(address):
    names = ("rooms", "learners", "answers", "ended")
    return {name: run(address, f"select * from mselab_{name}") for name in names}


def set_poll(store, *poll):
    store.change(TEACHER, lambda showing: showing.with_poll(QUESTION, Poll(*poll)))


def test_nothing_is_written_before_a_class_starts(replica, address, tmp_path):
    store = replica()
    store.sweep()
    store.change(TEACHER, lambda showing: SHOWING)
    assert (store.room(TEACHER), store.seat(CODE, "ann"), store.stamps([CODE])) == (None, None, {})
    with pytest.raises(NoSuchRoom):
        store.join(CODE, "ann")
    assert not list(tmp_path.iterdir())
    if address.startswith("postgresql"):
        assert not run(address, "select * from pg_tables where schemaname = 'public'")


def test_a_vote_can_be_changed_until_voting_closes_and_each_round_is_kept(store, replica):
    assert store.join(CODE, "ann").number == store.join(CODE, "ann").number == 0
    assert store.vote(CODE, "ann", QUESTION, 1, "add")
    assert store.vote(CODE, "ann", QUESTION, 1, "twice")
    set_poll(store, 1, Stage.CLOSED)
    assert not store.vote(CODE, "ann", QUESTION, 1, "four")
    assert store.seat(CODE, "ann").vote == "twice"
    set_poll(store, 2)
    assert store.seat(CODE, "ann").vote is None
    assert not store.vote(CODE, "ann", QUESTION, 1, "four"), "a late vote from the first round"
    assert not store.vote(CODE, "ann", "answer/mse/small", 1, "7"), "a question not on screen"
    assert not store.vote(CODE, "stranger", QUESTION, 2, "four")
    assert store.vote(CODE, "ann", QUESTION, 2, "four")
    assert replica().answers(TEACHER) == [(QUESTION, 0, 1, "twice"), (QUESTION, 0, 2, "four")]


def test_a_hall_that_joins_and_votes_at_once_from_two_tabs_counts_once_each(address, replica):
    stores = [replica(), replica() if address.startswith("postgresql") else None]
    stores[1] = stores[1] or stores[0]  # replicas need PostgreSQL
    tabs = [(f"learner {number}", stores[tab]) for number in range(60) for tab in (0, 1)]

    def vote(tab):
        learner, store = tab
        number = store.join(CODE, learner).number
        assert store.vote(CODE, learner, QUESTION, 1, f"by {number}")

    stores[0].start(TEACHER, SHOWING)
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(vote, tabs))
    assert sorted(stores[0].answers(TEACHER)) == [(QUESTION, n, 1, f"by {n}") for n in range(60)]


def test_only_the_teacher_s_secret_reads_or_drives_a_room(store, address):
    store.join(CODE, "ann's secret")
    store.vote(CODE, "ann's secret", QUESTION, 1, "twice")
    before = everything(address)
    stored_digest = before["rooms"][0].teacher
    for guess in (CODE, "ann's secret", "", stored_digest):
        assert store.room(guess) is None
        assert store.answers(guess) == []
        store.change(guess, lambda showing: replace(showing, own_pace=True))
        store.end(guess)
    assert everything(address) == before
    assert "secret" not in repr(before)
    assert "twice" not in repr(store.join(CODE, "bob"))


def test_a_secret_that_happens_to_give_a_taken_code_gets_nothing(store, monkeypatch):
    monkeypatch.setattr(codes, "code_of", lambda secret: CODE)
    assert not store.start("another", SHOWING)
    assert store.room("another") is None
    assert store.start(TEACHER, Showing()), "a double click"
    assert store.room(TEACHER).showing == SHOWING


def test_ending_a_class_leaves_only_its_code_and_a_day_leaves_nothing(store, address, monkeypatch):
    store.start("second", SHOWING)
    for code in (CODE, other := codes.code_of("second")):
        store.join(code, "ann")
        store.vote(code, "ann", QUESTION, 1, "twice")
    assert len({row.id for row in everything(address)["learners"]}) == 2
    store.end(TEACHER)
    left = everything(address)
    assert {row[0] for row in left["rooms"] + left["learners"]} == {other}
    assert [row.room for row in left["answers"]] == [other]
    with pytest.raises(RoomError, match="has ended"):
        store.join(CODE, "ann")

    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 24 * 3600 - 60)
    assert store.seat(other, "ann").vote == "twice"
    monkeypatch.setattr(time, "time", lambda: now + 24 * 3600)
    assert store.room("second") is None
    with pytest.raises(NoSuchRoom, match="24 hours"):
        store.join(other, "ann")
    store.sweep()
    assert not any(everything(address).values())


def test_the_limits_refuse_the_next_one_and_keep_those_who_are_in(store, monkeypatch):
    monkeypatch.setattr(storing, "MOST_LEARNERS", 1)
    monkeypatch.setattr(storing, "MOST_ROOMS", 1)
    store.join(CODE, "ann")
    with pytest.raises(RoomError, match="full"):
        store.join(CODE, "bob")
    with pytest.raises(RoomError, match="limit"):
        store.start("second", SHOWING)
    assert store.join(CODE, "ann").number == 0
    for number in range(30):
        store.add_try(CODE, "ann", QUESTION, str(number))
    tries = [one.response for one in store.answers(TEACHER) if one.round == storing.OWN_PACE]
    assert tries == [str(n) for n in range(20)]


def test_the_first_answer_at_a_learner_s_own_pace_is_their_vote_while_voting_is_open(store):
    for learner in ("ann", "bob"):
        store.join(CODE, learner)
    for response in ("?", "twice", "four"):
        store.add_try(CODE, "ann", QUESTION, response)
    set_poll(store, 1, Stage.CLOSED)
    store.add_try(CODE, "bob", QUESTION, "four")
    assert [store.seat(CODE, learner).vote for learner in ("ann", "bob")] == ["twice", None]


def test_a_stamp_changes_for_exactly_those_whose_screen_does(store):
    dice, names = random.Random(0), ["ann", "bob", "cat"]
    for name in names:
        store.join(CODE, name)
    for turn in range(1, 40):
        before, who = store.stamps([CODE]), dice.randrange(4)
        if who == 3:
            set_poll(store, turn + 1)
        elif turn % 2:
            store.move(CODE, names[who], f"step={turn}")
        else:
            round = store.room(TEACHER).showing.poll(QUESTION).round
            store.vote(CODE, names[who], QUESTION, round, str(turn))
        after = store.stamps([CODE])
        changed = {number for _, number in after if after[CODE, number] != before[CODE, number]}
        assert changed == ({None, 0, 1, 2} if who == 3 else {None, who})
        assert after[CODE, None] == store.room(TEACHER).stamp
        assert [after[CODE, n] for n in range(3)] == [store.seat(CODE, n).stamp for n in names]


def test_a_version_1_store_opens_whole(address, replica, tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    script = (ROOT / "tests/data/rooms-1/rooms.sql").read_text(encoding="utf-8")
    run(address, *script.split(";\n")[:-1])
    monkeypatch.setattr(time, "time", lambda: 1_800_000_100)
    store = replica()
    room = store.room("frozen teacher")
    assert (room.code, room.showing.position) == ("YHTPHP", "step=square")
    assert room.showing.poll(QUESTION) == Poll(2, Stage.OPEN)
    seat = store.seat(room.code, "frozen learner")
    assert (codes.nickname(room.code, seat.number), seat.vote) == ("Brave Robin", "four")
    assert [one.response for one in store.answers("frozen teacher")] == ["twice", "four"]


def test_a_store_of_another_version_is_refused_and_left_alone(store, address, replica):
    run(address, f"update mselab_format set version = {database.VERSION + 1}")
    before = everything(address)
    with pytest.raises(RoomError, match="another version"):
        replica().start("second", SHOWING)
    assert everything(address) == before


def test_a_database_that_is_down_is_named_without_its_address():
    store = Store(f"postgres://user:hush@127.0.0.1:{free_port()}/rooms")
    with pytest.raises(Unreachable) as raised:
        store.start(TEACHER, SHOWING)
    assert str(raised.value) == "The server can't reach its live classes just now."
    for address in ("hush", "mysql://user:hush@127.0.0.1/rooms"):
        with pytest.raises(RoomError, match=r"^This server's database[^@]*$"):
            Store(address)


def test_codes_have_no_look_alikes_and_a_full_room_has_no_namesakes():
    used = {sign for number in range(500) for sign in codes.code_of(str(number))}
    assert not used & set("0OQD1IL2Z5S6G8BUV")
    assert len({codes.nickname(CODE, number) for number in range(storing.MOST_LEARNERS)}) == 1000


def test_wrong_codes_are_limited_for_one_address_and_one_minute(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 600)
    limit = wrong_codes.WrongCodes()
    for _guess in range(2000):
        limit.check("hall")
        limit.add("hall")
    with pytest.raises(RoomError, match="Too many wrong codes"):
        limit.check("hall")
    limit.check("elsewhere")
    monkeypatch.setattr(time, "time", lambda: 660)
    limit.check("hall")
