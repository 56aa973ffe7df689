from ..framework.registry import Display

DISPLAY = Display(
    {"Light": lambda sheet: f"{sheet['light']}/{sheet['max_light']}"},
    lambda sheet: [("Nerve", str(sheet["nerve"])), ("Light", f"{sheet['light']} of {sheet['max_light']}")],
)
