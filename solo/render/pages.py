"""A Markdown document as one self-contained web page."""

from collections.abc import Mapping

from markdown_it import MarkdownIt

from solo.render.marks import Marked
from solo.render.templates import render


def page(markdown: str, title: str, kind: str, figures: Mapping[str, str] | None = None) -> str:
    """Each heading opens a section. A fence labelled `figure` names one of the `figures` to put in its place."""
    parser = MarkdownIt("commonmark", {"html": False}).disable(["image", "link", "autolink"])
    tokens, contents, parts, start = parser.parse(markdown), [], [], 0
    depths: list[str] = []

    def flush(end: int) -> None:
        nonlocal start
        parts.append(parser.renderer.render(tokens[start:end], parser.options, {}))
        start = end

    for index, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag in ("h2", "h3"):
            flush(index)
            while depths and depths[-1] >= token.tag:
                parts.append("</section>\n" * bool(depths.pop()))
            depths.append(token.tag)
            parts.append(f'<section class="{token.tag}" id="part-{index}">\n')
            if token.tag == "h2":
                words = "".join(child.content for child in tokens[index + 1].children or ())
                contents.append({"id": f"part-{index}", "title": words})
        elif token.type == "fence" and token.info == "figure":
            flush(index)
            parts.append((figures or {}).get(token.content.strip(), ""))
            start += 1
    flush(len(tokens))
    heading, end, body = ("".join(parts) + "</section>\n" * len(depths)).partition("</h1>\n")
    head, rest = (heading + end, body) if end else ("", heading)
    return render("page.html.j2", title=title, kind=kind, contents=contents, heading=Marked(head), body=Marked(rest))
