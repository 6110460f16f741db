"""Making text harmless for each kind of place that it lands in."""

import json
import re

from solo.render.marks import Marked, printable

MARKDOWN_SIGNS = r"[\\`*_\[\]<>|#~$]|&(?=#?\w+;)|^[-+=]|(?<=%)%|(?<==)="
MARKDOWN_NUMBERING = r"^(\d+)([.)])(?=\s|$)"
# An asterisk or underscore that touches a word, and so can only be emphasis.
EMPHASIS = re.compile(r"((?<![*_])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![*_]))")
NOT_IN_A_FILE_NAME = r'[\[\]#^|\\/:*?"<>`$%{}]'
DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
LONGEST_FILE_NAME = 120
LONELOG_SIGNS = str.maketrans("[]|*`", "()/∗'")


def markdown(text: str) -> str:
    return re.sub(MARKDOWN_NUMBERING, r"\1\\\2", re.sub(MARKDOWN_SIGNS, r"\\\g<0>", printable(text)))


def writers_markdown(text: str) -> Marked:
    """The writer's own emphasis, line ends and paragraphs are kept, and nothing else is markup."""

    def line(words: str) -> str:
        pieces = EMPHASIS.split(printable(words).strip())
        return "".join(piece if index % 2 else markdown(piece) for index, piece in enumerate(pieces))

    return Marked(re.sub(r"\n{3,}", "\n\n", "\n".join(map(line, text.strip().splitlines()))))


def html(text: str) -> str:
    return re.sub(r"[&<>\"']", lambda sign: f"&#{ord(sign[0])};", printable(text))


def mermaid(text: str) -> Marked:
    """A quoted label, with anything that Mermaid could act on written as a character code."""
    return Marked('"' + re.sub(r"[!-&(-+/:-@\[-`{-~]", lambda sign: f"#{ord(sign[0])};", printable(text)) + '"')


def node(id: str) -> Marked:
    return Marked(re.sub(r"\W", "_", id))


def code(text: str) -> Marked:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    return Marked(f"{fence}{padding}{printable(text)}{padding}{fence}")


def yaml(value: object) -> Marked:
    """A quoted value for front matter."""
    return Marked(json.dumps(re.sub("[\ufffe\uffff]", "", printable(str(value))), ensure_ascii=False))


def lonelog(text: object) -> Marked:
    """The notation has no escapes, so its signs are swapped for others."""
    return Marked(" ".join(printable(str(text)).translate(LONELOG_SIGNS).replace("->", "→").replace("=>", "⇒").split()))


def file_name(text: str) -> str:
    """One that every system, and a wiki link, can hold."""
    name = " ".join(re.sub(NOT_IN_A_FILE_NAME, " ", printable(text)).split())
    name = name.encode("utf-8", "replace")[:LONGEST_FILE_NAME].decode("utf-8", "ignore").strip(". ")
    return f"_{name}" if not name or DEVICES.fullmatch(name) else name
