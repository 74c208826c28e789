from django.dispatch import Signal

# game_id, kind, before, after. Sent in the transaction that commits an event, when the game's
# summary changes: its first move, a pause, its end and, among rivals, each card sent home.
game_summarised = Signal()

# guest, player. Sent once a guest's games have passed to an account, in the same transaction.
games_adopted = Signal()
