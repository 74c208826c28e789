"""The site's days, and changes of FREECELL_TIME_ZONE."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from games.scores.daily.days import Calendar
from games.scores.models import ZoneChange
from tests.deployment.hosts import Host, session_of, sign_up
from tests.harness.client import Client

DAY = timedelta(days=1)
# The two ends of the world, a half hour, and one whose summer time begins at midnight.
EAST, WEST = "Pacific/Kiritimati", "Etc/GMT+12"
ZONES = st.sampled_from([EAST, WEST, "UTC", "Asia/Kolkata", "Europe/Berlin", "America/Havana"])


@given(
    st.datetimes(datetime(2027, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),
    st.lists(st.tuples(st.integers(0, 50), ZONES), min_size=1, max_size=4),
)
def test_a_change_of_zone_keeps_today_and_skips_no_day(now, moves):
    changes = []
    for hours, zone in moves:
        now += timedelta(hours=hours)
        before = Calendar(changes)
        today = before.day_of(now)
        changes.append(ZoneChange(zone=zone, first_day=today + DAY))
        after = Calendar(changes)
        assert after.day_of(now) == today
        assert after.start_of(today + DAY) == before.start_of(today + DAY)
        for day in (today + n * DAY for n in range(-2, 5)):
            assert after.start_of(day + DAY) - after.start_of(day) >= timedelta(hours=12)
            assert after.day_of(after.start_of(day)) == day
    later = now + 4 * DAY
    assert after.day_of(later) == later.astimezone(ZoneInfo(zone)).date()


def test_a_new_site_takes_its_zone_at_once_and_a_used_one_keeps_its_day(tmp_path):
    """The two zones never share a date."""
    host = Host(tmp_path)
    with host.server(FREECELL_TIME_ZONE=EAST) as server:
        client = Client(server.url)
        sign_up(client, "ada")
        earliest = datetime.now(ZoneInfo(EAST)).date()
        game, daily = client.post("daily/"), client.get("daily/")
        assert earliest <= date.fromisoformat(daily["day"]) <= datetime.now(ZoneInfo(EAST)).date()
    with host.server(FREECELL_TIME_ZONE=WEST) as server:
        client = Client(server.url, session_of(client))
        day = client.get("daily/")["day"]
        assert day >= daily["day"]
        if day == daily["day"]:
            assert client.post("daily/")["id"] == game["id"]
            page = client.request("GET", "/daily/").text
            ends = datetime.combine(date.fromisoformat(day) + DAY, time(), ZoneInfo(EAST))
            wait = re.search(r"Ends in (?:(\d+)\shours?)?(?:, )?(?:(\d+)\sminute)?", page)
            shown = timedelta(hours=int(wait[1] or 0), minutes=int(wait[2] or 0))
            assert abs(datetime.now(UTC) + shown - ends) < timedelta(minutes=2)
