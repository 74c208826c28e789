import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import OperationalError

from games.runtime.database.batches import Batches


def ask(answer, items, **options):
    """The answers to items added at once, and the batches that they made."""
    seen = []

    async def work(batch):
        seen.append(batch)
        return [answer(item) for item in batch]

    async def add_all():
        batches = Batches(work, **options)
        return await asyncio.gather(*map(batches.add, items), return_exceptions=True)

    # The browser tests leave a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, add_all()).result(), seen


def test_what_is_waiting_is_done_together_and_answered_in_turn():
    assert ask(str, [3, 1, 2], largest=2) == (["3", "1", "2"], [[3, 1], [2]])


def test_an_answer_may_be_an_error_for_its_asker_alone():
    refusal = ValueError()
    assert ask(lambda item: item or refusal, [1, 0]) == ([1, refusal], [[1, 0]])


def test_an_item_that_breaks_the_work_fails_alone():
    (first, broken, last), _ = ask(lambda item: 4 // item, [1, 0, 2])
    assert (first, type(broken), last) == (4, ZeroDivisionError, 2)


def test_an_outage_fails_the_batch_at_once():
    outage = OperationalError()

    def answer(_):
        raise outage

    assert ask(answer, [1, 2]) == ([outage, outage], [[1, 2]])
