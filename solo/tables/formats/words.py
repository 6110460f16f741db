"""Reducing Markdown and HTML to their words."""

import re
from html import unescape

TAG = re.compile(
    r"</?(?:a|abbr|b|big|blockquote|br|center|cite|code|dd|del|details|div|dl|dt|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|s|section|small|span|strike|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|tr|u|ul)(?:\s[^<>]*)?/?>",
    re.IGNORECASE,
)
BREAKING = re.compile(r"</?(?:br|p|div|li|tr|td|th|h\d|hr|dd|dt)\b", re.IGNORECASE)
UNSEEN = re.compile(r"<(script|style)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
EMPHASIS = re.compile(r"(?<![\w\\*])(\*{1,3}|_{1,3}|~~|==)(?=[^\s*_])([^*_~=]{1,500}?)(?<=[^\s\\])\1(?!\w)")


def without_html(text: str) -> str:
    """Angle brackets that make no known tag are text."""
    if "<" in text or "&" in text:
        text = unescape(TAG.sub(lambda tag: " " if BREAKING.match(tag[0]) else "", UNSEEN.sub("", text)))
    return " ".join(text.split())


def without_markdown(text: str) -> str:
    text = re.sub(
        r"!\[([^\[\]]*)\]\([^()]*\)|\[([^\[\]]*)\]\([^()\s]*\)|`([^`]*)`",
        lambda found: found[found.lastindex or 0],
        text,
    )
    for _ in range(2):
        text = EMPHASIS.sub(r"\2", text)
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", without_html(re.sub(r"\*\*([^*]+)\*\*", r"\1", text)))
