from ..rules.sheet_keys import COMMON, number

KEYS = {**COMMON, **dict.fromkeys(("nerve", "light", "max_light"), number(0))}
