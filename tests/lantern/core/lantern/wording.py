from ...events.lantern import Dare, Dimmed

WORDS = {Dare: "{who} dares the dark", Dimmed: "{who} loses {amount} light"}
