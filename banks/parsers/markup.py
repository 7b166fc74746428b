"""Converts inline HTML and Markdown to plain text. Text that only resembles a tag, such as `List<String>`, is kept."""

import re
import textwrap
from collections.abc import Set

MEDIA_TAG = re.compile(r"<img\s|\[sound:", re.IGNORECASE)
CODE_FENCE = re.compile(
    r"^[ \t]*(?P<fence>`{3,}|~{3,})[^\n`]*\n(?P<code>.*?)(?:^[ \t]*(?P=fence)[ \t]*$|\Z)", re.DOTALL | re.MULTILINE
)
_TAG = re.compile(r"<(/?)([A-Za-z][A-Za-z0-9]*)((?:\s[^<>]*)?/?)>")
_HIDDEN = re.compile(r"<!--.*?(?:-->|\Z)|<style[\s>].*?(?:</style>|\Z)|\[sound:[^][]*\]", re.DOTALL)
_BLOCK_TAGS = {"br", "hr", "p", "div", "li", "ul", "ol", "tr", "table", "blockquote", "details", "summary"}
_BLOCK_TAGS |= {f"h{level}" for level in range(1, 7)}
_REPLACEMENTS = {"pre": "\n```\n", "td": " ", "th": " "} | dict.fromkeys(_BLOCK_TAGS, "\n")
_BOLD = re.compile(r"\*\*(?=[^\s*])([^*]*[^\s*])\*\*")


def find_closed_tags(html: str) -> set[str]:
    return {tag[2].lower() for tag in _TAG.finditer(html) if tag[1]}


def strip_tags(html: str, document_tags: Set[str] = frozenset()) -> str:
    """Remove tags and leave entities. An unclosed tag, as in "What is <div> for?", is a word.

    `document_tags` are closed elsewhere in the document. One of them is markup unless it has words on both sides.
    """
    html = _HIDDEN.sub("", html)
    closed_tags = find_closed_tags(html) | {"br", "hr", "details"}

    def replace_tag(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        before, after = html[max(tag.start() - 1, 0) : tag.start()], html[tag.end() : tag.end() + 1]
        is_wrapper = name in document_tags and (before == ">" or after == "<" or (not before and after != " "))
        return _REPLACEMENTS.get(name, "") if name in closed_tags or "=" in tag[3] or is_wrapper else tag[0]

    return _TAG.sub(replace_tag, html)


def strip_bold(text: str) -> str:
    """Also handles bold that ends in Chinese punctuation, which CommonMark does not recognize."""
    return _BOLD.sub(r"\1", text)


def split_code(text: str) -> tuple[str, str]:
    """Return the text outside the fenced blocks of `text`, and the code inside them."""
    blocks = [textwrap.dedent(match["code"]).rstrip() for match in CODE_FENCE.finditer(text)]
    prose = " ".join(filter(None, map(str.strip, CODE_FENCE.sub("\0", text).split("\0"))))
    return prose, "\n\n".join(blocks)


def format_fenced_code(code: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code.rstrip()}\n{fence}"
