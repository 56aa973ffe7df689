"""Folders of Markdown notes for tests: writing one, and reading an exported one as another program would."""

import re
from pathlib import Path

import yaml
from markdown_it import MarkdownIt


def write_notes(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def files_in(folder):
    found = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in found}


def front_matter(text):
    return yaml.safe_load(text.split("---\n")[1])


def rendered(text):
    """A page as HTML, without its front matter and its stamp."""
    body = text.split("---\n", 2)[2].rpartition("<!-- rosebook")[0]
    return MarkdownIt().enable(["table", "strikethrough"]).render(body)


def broken_links(files):
    stems = {Path(path).stem for path in files}
    targets = (target for text in files.values() for target in re.findall(r"\[\[(.*?)(?:\\?\|.*?)?\]\]", text))
    return sorted({target for target in targets if target not in stems or set(target) & set("#^[]")})
