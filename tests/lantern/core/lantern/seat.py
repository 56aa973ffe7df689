from ..seats.rules import SeatRules

SEAT_RULES = SeatRules({}, lambda state, hero, recent: ())
