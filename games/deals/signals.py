from django.dispatch import Signal

# player, number. Sent, outside any transaction, before the admin shows a deal's cards or solution.
deal_shown = Signal()

# number. Sent before a deal is retired. A receiver returns True if the deal is still needed.
retirement_proposed = Signal()

# numbers. Sent once deals that were new to the catalogue have been committed.
deals_added = Signal()
