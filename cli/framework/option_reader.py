"""Taking the words of a short line that fill no argument: options, numbers and bare names."""

from ...core import Refusal
from ...core.prose import listed
from ...core.rules import names
from .fields import Option
from .name_spans import name_lengths, option_for_a_name
from .reading import Grammar, Reading, Unplaced
from .syntax import PEOPLE, is_dashed, is_numeric


class OptionReader:
    """The reader of one line's options."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar

    def bare(self, reading: Reading, rest: list[str]) -> list[Reading]:
        """The ways of taking a word that fills no argument."""
        word, syntax, found = rest[0], reading.syntax, []
        if is_numeric(word):
            taken = reading.advanced(1)
            if word[0] in "0123456789/":
                self.grammar.number(taken, word)
            elif flag := self.grammar.signed(taken, word):
                taken.give(flag, word.replace("–", "-").replace("−", "-"))
            else:
                raise Refusal(f"It is not clear what {word[:20]} is.", reading.ways_to_give(word[:20]))
            return [taken]
        name, _, value = word.rpartition("=")
        if flag := syntax.dashless(word):
            found.append(self.named(reading, self.grammar.meant(reading, flag), rest))
        elif word.lower() in syntax.choices:
            found.append(taken := reading.advanced(1))
            taken.give(syntax.choices[word.lower()], word.lower())
        elif is_numeric(value) and name and _rolls_by_name(reading) and reading.is_someone(name):
            found.append(taken := reading.advanced(1))
            taken.give(self.grammar.by_name(value), word)
        elif count := self.grammar.word(taken := reading.fork(), rest):
            taken.at += count
            found.append(taken)
        if not reading.slots and "=" not in word and (flag := option_for_a_name(reading)):
            for count in name_lengths(reading, rest):
                found.append(taken := reading.advanced(count))
                taken.give(flag, " ".join(rest[:count]))
        if found:
            return found
        known = [flag[2:] for flag in syntax.options if flag.startswith("--")] + [*syntax.choices]
        if option_for_a_name(reading):
            known += reading.state.characters.names()
        near = names.close(word.partition("=")[0], known)
        hint = f"Did you mean {listed(near, 'or')}?" if near else f"See `rosebook {reading.path} --help`."
        raise Unplaced(f"`{reading.path}` has no use for '{word[:40]}' there.", hint)

    def named(self, reading: Reading, flag: str, rest: list[str]) -> Reading:
        """An option with its values, from `--with bow`, `with long bow` or `with=bow`."""
        option, (_, equals, joined), dashed = reading.syntax.options[flag], rest[0].partition("="), is_dashed(rest[0])
        taken, values, left = reading.advanced(1), [joined] if equals else [], rest[1:]
        if option.is_flag and equals:
            raise Refusal(f"{flag} takes no value.", f"Type {flag} alone.")
        if _is_optional(option) and not equals and not (left and left[0].isdecimal()):
            values = ["1"]
        while not option.is_flag and len(values) < option.nargs:
            self.grammar.check_value(reading, flag, values, left)
            if not left or (is_dashed(left[0]) and not dashed):
                raise Unplaced(
                    f"{flag} lacks its {option.metavar or 'value'}.", f"See `rosebook {reading.path} --help`."
                )
            count = self._value_length(reading, option, bool(values), left)
            values.append(" ".join(left[:count]))
            taken.at, taken.short, left = taken.at + count, taken.short or count > 1, left[count:]
        (taken.keep if dashed else taken.give)(flag, *values)
        return taken

    def _value_length(self, reading: Reading, option: Option, second: bool, words: list[str]) -> int:
        if option.holds.kind in PEOPLE and not second:
            return next(iter(name_lengths(reading, words)), 1)
        return self.grammar.span(reading, f"--{option.name}", words) or 1


def _is_optional(option: Option) -> bool:
    """Whether the option may stand without its value, which is then 1."""
    return not option.is_flag and option.flag_value == "1"


def _rolls_by_name(reading: Reading) -> bool:
    dice = reading.syntax.options.get("--dice")
    return bool(dice and (dice.multiple or "each" in getattr(reading.struct, "__struct_fields__", ())))
