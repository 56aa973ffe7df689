"""The kinds of command. The shell, the prompt, scripts and pages all run these same definitions."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import click

from ...core import Receipt, Refusal
from ...core.rules import names
from ...events.base import Command, Compound
from ...events.corrections import Correction
from . import params, registry, secret_flag
from .app import SUFFIX, Answer, App
from .syntax import is_dashed, syntax_of

Values = dict[str, Any]


def _set_json(ctx: click.Context, param: click.Parameter, value: bool) -> None:
    if value:
        ctx.obj.json = True


def campaign_file(typed: str) -> str:
    """A campaign may be named without its suffix, as it was to `new`."""
    return typed + SUFFIX if not os.path.isfile(typed) and os.path.isfile(typed + SUFFIX) else typed


def _set_campaign(ctx: click.Context, param: click.Parameter, value: str | None) -> None:
    if value:
        ctx.obj.choose(campaign_file(value))


GLOBAL = (
    params.option(
        "-c --campaign", params.FILE, "The campaign file.", expose_value=False, callback=_set_campaign, is_eager=True
    ),
    params.flag("--json", "Answer with one JSON object.", expose_value=False, callback=_set_json, is_eager=True),
)


def write_short_lines(command: click.Command, ctx: click.Context, formatter: click.HelpFormatter) -> None:
    """List the short lines for a command in its help."""
    if (
        ctx.parent
        and not ctx.parent.parent
        and (lines := registry.short_lines(ctx.obj.system_for_help, command.name or ""))
    ):
        usages = (" ".join((each.name or "", *each.collect_usage_pieces(ctx)[1:])) for each in lines)
        with formatter.section("Short lines"):
            formatter.write_dl(
                [(usage, each.get_short_help_str(80)) for usage, each in zip(usages, lines, strict=True)]
            )


class DocumentedCommand(click.Command):
    """A command whose help has examples that run. `run(app, **values)` gives its answer."""

    def __init__(
        self,
        name: str,
        help: str,
        examples: str,
        parameters: Iterable[click.Parameter] = (),
        run: Callable[..., Answer | None] | None = None,
        **more: Any,
    ) -> None:
        super().__init__(name, help=help, params=[*parameters, *GLOBAL], callback=run, **more)
        self.examples = [line.strip() for line in examples.strip().splitlines()]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return _parse_quickly(self, self.params, ctx, args)

    def invoke(self, ctx: click.Context) -> Answer | None:
        assert self.callback
        answer: Answer | None = self.callback(ctx.obj, **ctx.params)
        return answer

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_short_lines(self, ctx, formatter)
        with formatter.section("Examples" if len(self.examples) > 1 else "Example"):
            for example in self.examples:
                formatter.write(f"  rosebook {example}\n")


def command(
    name: str, examples: str, *parameters: click.Parameter, **more: Any
) -> Callable[[Callable[..., Answer | None]], DocumentedCommand]:
    """Make a command of a function, whose docstring is its help."""
    return lambda run: DocumentedCommand(name, run.__doc__ or "", examples, parameters, run, **more)


class _Subset(click.Command):
    """A parser for some of a command's parameters, without --help."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return self.params


def _flags(words: Iterable[str]) -> set[str]:
    return {word.partition("=")[0] for word in words if word.startswith("-")}


def _parse_quickly(
    command: click.Command, parameters: list[click.Parameter], ctx: click.Context, args: list[str]
) -> list[str]:
    """Parse with these parameters alone, unless the line has another flag: help, or a mistake whose message needs all.

    To make --help, click looks for translations, which takes a millisecond.
    """
    if _flags(args).difference(*[each.opts for each in parameters]):
        return click.Command.parse_args(command, ctx, args)
    return _Subset(command.name, params=parameters).parse_args(ctx, args)


def _always(parameter: click.Parameter) -> bool:
    return parameter.required or parameter.param_type_name == "argument"


@lru_cache(maxsize=256)
def _without_options(command: click.Command) -> click.Command:
    return _Subset(command.name, params=list(filter(_always, command.params)))


class Recording(DocumentedCommand):
    """A command that records one entry, from a `struct`. Its parameters are named for the struct's fields.

    `shape` turns what was typed into fields, where the two differ, and `unshape` turns them back.
    `instead` may answer in its place, as `stunt NAME` does.
    `brief` gives the answer, where that is not just the entry's line in the log.
    """

    def __init__(
        self,
        name: str,
        struct: type[Command],
        help: str,
        examples: str,
        parameters: Iterable[click.Parameter] = (),
        shape: Callable[[Values], Values] | None = None,
        instead: Callable[[App, Values], Answer | None] | None = None,
        brief: Callable[[App, Receipt], Iterable[str]] | None = None,
        unshape: Callable[[Values], Values] | None = None,
    ) -> None:
        because = () if issubclass(struct, Correction | Compound) else (params.BECAUSE,)
        super().__init__(name, help, examples, (*parameters, *because, *params.REMARKS))
        self.struct, self.shape, self.instead, self.brief = struct, shape, instead, brief
        self.unshape = unshape

    def make_context(
        self, info_name: str | None, args: list[str], parent: click.Context | None = None, **extra: Any
    ) -> click.Context:
        secret_flag.check_last_words(syntax_of(self), args)
        return super().make_context(info_name, args, parent, **extra)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """click spends its time on each parameter, typed or not. So it gets only those that the line can reach."""
        if "each" in self.struct.__struct_fields__ and any("=" in word for word in args):
            from . import own_rolls

            args, ctx.meta["each"] = own_rolls.take(syntax_of(self).options, args)
        if not (flags := _flags(args)):
            return _without_options(self).parse_args(ctx, args)
        reached = [each for each in self.params if _always(each) or not flags.isdisjoint(each.opts)]
        return _parse_quickly(self, reached, ctx, args)

    def typed(self, ctx: click.Context) -> tuple[Values, Values]:
        """The fields that were typed, and the remarks. What was not typed stays unset."""
        typed = {
            name: value
            for name, value in ctx.params.items()
            if ctx.get_parameter_source(name) is click.ParameterSource.COMMANDLINE and value != () and value != {}
        }
        remarks = take_remarks(typed)
        if each := ctx.meta.pop("each", ()):
            typed["each"] = each
        return self.shape(typed) if self.shape else typed, remarks

    def build(self, fields: Values) -> Command:
        for param in self.params:
            if isinstance(param, click.Argument) and param.name not in fields and param.name in _required(self.struct):
                raise click.UsageError(f"Missing argument '{(param.metavar or '').strip('[]')}'.")
        return self.struct(**fields)

    def invoke(self, ctx: click.Context) -> Answer:
        fields, remarks = self.typed(ctx)
        if self.instead and (answered := self.instead(ctx.obj, fields)):
            return answered
        from . import receipts  # a command that records nothing starts without the wording of entries

        receipt = ctx.obj.campaign.record(self.build(fields), **remarks)
        answer = receipts.answer(ctx.obj, receipt, brief=ctx.meta.pop("brief", self.brief))
        return Answer(answer.data, lambda: [*answer.lines(), *self._kept_as_words(ctx)])

    def _kept_as_words(self, ctx: click.Context) -> list[str]:
        """A hint for free text that ends like an option without its dashes."""
        syntax = syntax_of(self)
        for slot in syntax.slots:
            words = ctx.params.get(slot.name) if slot.phrase and slot.holds.kind in ("text", "name") else None
            if words and any(map(syntax.dashless, words[1:])):
                from .lookalikes import hints

                return hints(ctx.obj, syntax, words)
        return []


class TextRecording(Recording):
    """A recording that ends in a text, where `-2 to all tests` and `- a list` are words and not options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {
            flag for each in self.params if isinstance(each, click.Option) and not each.is_flag for flag in each.opts
        }
        args = self._with_names_joined(args)
        # With a space in front, click takes it as a word. `joined` drops the space again.
        shielded = [
            f" {word}" if word.startswith("-") and re.match(r"-+[\d\s]", word) and before not in valued else word
            for before, word in pairwise(["", *args])
        ]
        return super().parse_args(ctx, shielded)

    def _with_names_joined(self, args: list[str]) -> list[str]:
        """After the text, a name runs up to the next option: `--about Old Mill`."""
        options, joined = syntax_of(self).options, list[str]()
        has_text = bool(args) and not is_dashed(args[0])
        for word in args:
            option = options.get(joined[-2]) if has_text and len(joined) > 1 else None
            if option and option.holds.kind == "name" and not is_dashed(word):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return joined


def joined(field: str) -> Callable[[Values], Values]:
    """The `shape` of a text that may be typed without quotes."""
    return lambda typed: typed | {field: " ".join(map(str.strip, typed[field]))} if field in typed else typed


def _required(struct: type[Command]) -> Sequence[str]:
    return struct.__match_args__[: len(struct.__struct_fields__) - len(struct.__struct_defaults__)]


def take_remarks(values: Values) -> Values:
    remarks = {name: values.pop(name, None) for name in ("why", "secret", "overrule")}
    if remarks["overrule"] is not None and not remarks["overrule"].strip():
        raise Refusal("--overrule needs a reason.", 'Type it like --overrule "the bridge slows them".')
    because = {"because": values.pop("because")} if "because" in values else {}
    return {name: value for name, value in remarks.items() if value} | because


class Group(click.Group):
    """A command with subcommands, which match in any letter case, or by a prefix."""

    def __init__(self, name: str, help: str, *commands: click.Command) -> None:
        super().__init__(name, commands, help=help, params=list(GLOBAL))

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or (None if ctx.resilient_parsing else self._matching(ctx, cmd_name))

    def _matching(self, ctx: click.Context, typed: str) -> click.Command:
        try:
            return names.pick(typed, self.commands, f"`{self.name}` command")
        except Refusal as refusal:
            ctx.fail(str(refusal))

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_short_lines(self, ctx, formatter)
        with formatter.section("Examples"):
            for each in self.commands.values():
                formatter.write(f"  rosebook {each.examples[0]}\n" if isinstance(each, DocumentedCommand) else "")
