import asyncio

from freecell_site.serving.admission import in_turns


def test_requests_start_two_at_a_time_and_a_slow_one_gives_up_its_place():
    started = []

    async def application(scope, receive, send):
        started.append(scope["wait"])
        await asyncio.sleep(scope["wait"])

    async def crowd():
        handle = in_turns(application)
        slow = [
            asyncio.create_task(handle({"path": "/", "wait": 60}, None, None)) for _ in range(2)
        ]
        quick = asyncio.create_task(handle({"path": "/", "wait": 0}, None, None))
        await asyncio.sleep(0)
        assert started == [60, 60]
        await quick
        assert not any(task.done() for task in slow)

    asyncio.run(crowd())
