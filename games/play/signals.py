from django.dispatch import Signal

# game_id, kind, before, after. Sent in the transaction that commits an event, when the game's
# summary changes: its first move, a pause, its end and, among rivals, each card sent home.
game_summarised = Signal()

# guest, player. Sent once a guest's games have passed to an account, in the same transaction.
games_adopted = Signal()

# player, number. Sent once a player has seen a deal outside a game of their own.
deal_studied = Signal()

# record. Sent before the solver's view of a replaced game is shown. A receiver may raise a Refusal.
review_proposed = Signal()
