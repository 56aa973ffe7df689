"""Finding threads in the log, since the state keeps no texts."""

from msgspec.structs import replace

from ...events import common as c
from ...projections.state import AnyState
from ..errors import Refusal
from ..prose import listed
from ..rules import names
from .story import Story

LONGEST_SHOWN = 50  # characters of a thread's text, in a refusal


def text_of(story: Story, n: int) -> str:
    """The text of a note or thread, as amended."""
    return str(getattr(story.asked(n), "text", ""))


def open_threads(story: Story, state: AnyState) -> dict[int, str]:
    return {n: text_of(story, n) for n in state.records.threads}


def thread_meant(story: Story, state: AnyState, command: c.CloseThread) -> c.CloseThread:
    """The command with its thread's id, since only the log has the texts."""
    return replace(command, thread=f"{c.THREAD}{_thread(story, state, command.thread)}")


def _thread(story: Story, state: AnyState, typed: str) -> int:
    """The open thread with this number, or with these words in its text."""
    hint = "`rosebook thread` lists those that are open."
    number = typed.strip().removeprefix(c.THREAD).removeprefix("#")
    if number.isdecimal() and len(number) < 13:
        if int(number) not in state.records.threads:
            raise Refusal(f"#{number} is not an open thread.", hint)
        return int(number)
    threads = open_threads(story, state)
    texts = names.candidates(typed, set(threads.values()))
    # A thread is a sentence, so one that starts with the words is no likelier than one that holds them later.
    if not any(names.plain(text) == names.plain(typed) for text in texts):
        word = names.plain(typed)
        texts = [text for text in threads.values() if word in names.words_of(text) or names.candidates(typed, [text])]
    found = [n for n, text in threads.items() if text in texts]
    if not found:
        raise Refusal(f"No open thread has '{typed[:LONGEST_SHOWN]}' in it.", hint)
    if len(found) > 1:
        choices = listed((f"#{n} ({threads[n][:LONGEST_SHOWN]})" for n in found), "or")
        raise Refusal(f"'{typed[:LONGEST_SHOWN]}' could be {choices}.", "Give its number.")
    return found[0]
