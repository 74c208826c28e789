from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.play.views import table_page
from games.races import locking
from games.races.models import Race


def new_race(request: HttpRequest) -> HttpResponse:
    return render(request, "races/new.html")


def race(request: HttpRequest, race_id: str) -> HttpResponse:
    if not Race.objects.filter(pk=race_id).exists():
        raise locking.not_found()
    return table_page(request, race=race_id)
