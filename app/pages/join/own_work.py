"""A learner's votes, in their own work. Each is saved at once, since a phone may fall asleep."""

import json
from functools import cache

from app import session
from course.attempts import Attempts, read_responses
from course.lesson import Place
from rooms.showing import question_key
from rooms.store import Seat

# Names the vote that was last added to the saved work, which a change of mind takes out again.
LAST_ADDED = "room/added"


def keep_vote(seat: Seat, place: Place, response: str) -> None:
    storage, key, question = session.browser().storage, question_key(place), place.task.question
    assert question
    poll = [seat.code, key, seat.showing.poll(key).round]
    added = json.loads(storage.entries.get(LAST_ADDED) or "[]")

    def without_last_vote(entry: str | None) -> list[str]:
        responses = read_responses(entry)
        return responses[:-1] if added == [*poll, responses] else responses

    @cache  # it is asked again each time that the change is sent
    def with_vote(entry: str | None) -> str:
        return json.dumps(Attempts(place.lesson, question, without_last_vote(entry)).plus(response))

    entry = storage.entries.get(key)
    after = json.loads(with_vote(entry))
    storage.save(
        LAST_ADDED, json.dumps([*poll, after] if after != without_last_vote(entry) else [])
    )
    storage.edit(key, with_vote)
    storage.save_variant(place.lesson)
