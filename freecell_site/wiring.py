"""Every call from a lower app to a higher one, in the order that it is made."""

from collections.abc import Iterable

from freecell_site import admin
from games.deals import hooks as deals
from games.learning import coach
from games.learning.mistakes import collection as mistakes
from games.learning.puzzles import shipped
from games.play import deal_results, kinds, ownership, ranked
from games.play import hooks as play
from games.players import hooks as players
from games.players.models import Player
from games.races import listing, nicknames, rivals
from games.races.kinds import Challenge, LiveRace
from games.races.tournaments import kind, organising
from games.races.tournaments import players as entrants
from games.races.tournaments import results as tournament_results
from games.scores import hooks as scores
from games.scores import scoring
from games.scores.boards import results
from games.scores.daily import planning, tries
from games.scores.hands import stakes


@players.adopt.connect
def _adopt(guest: Player, player: Player) -> None:
    ownership.adopt_games(guest, player)
    results.adopt_results(guest, player)
    rivals.adopt_racers(guest, player)
    entrants.adopt_entries(guest, player)
    mistakes.adopt(guest, player)


@players.hide.connect
def _hide(player: Player) -> None:
    admin.keep_history_of(player)
    admin.forget_name_of(player)
    results.take_off_boards(player)


@players.sections_of_download.connect
def _download(player: Player) -> dict[str, Iterable[object]]:
    contests = rivals.download(player) | entrants.download(player)
    learning = mistakes.download(player)
    return ownership.download(player) | results.download(player) | contests | learning


@scores.open_contests.connect
def _open_contests() -> list[scores.OpenContest]:
    return organising.in_strip() + listing.listed_rooms()


players.relist.connect(results.relist)
players.delete_some.connect(ownership.delete_some_games)

deals.deal_shown.connect(ranked.study)
deals.deals_added.connect(deal_results.recount)
deals.promised_deals.connect(lambda: planning.coming_dailies() + kind.secret_deals())

kinds.register(LiveRace, Challenge)
kinds.register(kind.TournamentDeal)
play.find_hint.connect(coach.find_hint)
play.puzzle_opening.connect(lambda number: shipped.puzzle(number).opening)
play.shown_name.connect(nicknames.name_of)
play.seals_on_deal.connect(lambda number: tries.seals_on(number) + kind.seals_on(number))
play.streak_rests_on.connect(stakes.streak_rests_on)
play.stake_if_overtaking.connect(stakes.stake_if_overtaking)
play.note_hand.connect(scoring.note)
play.score.connect(scoring.catch_up)
play.fork_opened.connect(ranked.after_opening)

scores.win_struck.connect(tournament_results.follow_strike)
scores.podiums_of.connect(entrants.podiums_of)
scores.race_results.connect(rivals.results_of)
