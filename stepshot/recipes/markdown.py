"""Markdown's blocks as lines of plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from stepshot.recipes.headings import servings_stated
from stepshot.recipes.lines import TYPED_LEVEL, Kind, Line
from stepshot.recipes.prose import ends_sentence, tidy, unwrap, without_tags

# People indent to tidy a recipe, never to quote code.
_PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("code")
_COMMENT = re.compile(r"<!--(?:(?!<!--).)*?-->", re.DOTALL)
# Read as emphasis, "2*3 cm and 4*5 cm" would become "23 cm and 45 cm".
_TIMES_SIGN = re.compile(r"(?<=\w)\*(?=\d)")
# CommonMark leaves **…** unparsed between Japanese letters and punctuation.
_STRAY_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_STEP_COLUMNS = ("step", "手順", "工程")


def markdown_lines(text: str) -> list[Line]:
    source = _TIMES_SIGN.sub(r"\\*", _COMMENT.sub("", text))
    return list(_blocks(SyntaxTreeNode(_PARSER.parse(source)), depth=0))


def _blocks(parent: SyntaxTreeNode, depth: int) -> Iterator[Line]:
    for node in parent.children:
        match node.type:
            case "heading":
                yield from _heading(node, depth)
            case "paragraph":
                yield from _paragraph(node, depth)
            case "bullet_list" | "ordered_list":
                yield from _list(node, depth + 1)
            case "blockquote":
                yield Line(Kind.NOTE, unwrap(line.text for line in _blocks(node, depth)))
            case "table":
                yield from _table(node)
            case "fence":
                yield from _plain(node.content.splitlines(), depth)
            case "hr":
                yield Line(Kind.RULE)


def _heading(node: SyntaxTreeNode, depth: int) -> Iterator[Line]:
    texts = _text(node).split("\n")
    if len(texts) == 1:
        yield Line(Kind.HEADING, tidy(texts[0]), level=int(node.tag[1]))
    else:  # Several lines above dashes are a paragraph that someone ruled off.
        yield from _plain(texts, depth)
        yield Line(Kind.RULE)


def _paragraph(node: SyntaxTreeNode, depth: int) -> Iterator[Line]:
    text = _text(node)
    spans = [span.type for span in node.children[0].children if span.type != "text" or span.content.strip()]
    is_label = "\n" not in text and not ends_sentence(text) and not servings_stated(text)
    if spans == ["strong"] and depth == 0 and is_label:
        yield Line(Kind.HEADING, tidy(text), level=TYPED_LEVEL)
    else:
        yield from _plain(text.split("\n"), depth)


def _plain(texts: list[str], depth: int) -> Iterator[Line]:
    for index, text in enumerate(filter(None, map(tidy, texts))):
        yield Line(Kind.PLAIN, text, depth=depth, opens=index == 0)


def _table(node: SyntaxTreeNode) -> Iterator[Line]:
    header, *rows = ([*map(_text, row.children)] for part in node.children for row in part.children)
    counts_steps = header[0].lower() in _STEP_COLUMNS
    for row in rows:
        if counts_steps and row[0].rstrip(".").isdigit():
            yield Line(Kind.NUMBERED, tidy(" ".join(row[1:])), depth=1)
        else:
            yield Line(Kind.BULLET, tidy(" ".join(row)), depth=1)


def _list(node: SyntaxTreeNode, depth: int) -> Iterator[Line]:
    for item in node.children:
        yield from _item(item, Kind.NUMBERED if node.type == "ordered_list" else Kind.BULLET, depth)


def _item(node: SyntaxTreeNode, kind: Kind, depth: int) -> Iterator[Line]:
    lines = list(_blocks(node, depth))
    if lines and not lines[0].is_item:
        yield replace(lines.pop(0), kind=kind, level=0, depth=depth)
    else:
        yield Line(kind, depth=depth)
    yield from lines


def _text(node: SyntaxTreeNode) -> str:
    return _STRAY_BOLD.sub(r"\1", without_tags("".join(_pieces(node))))


def _pieces(node: SyntaxTreeNode) -> Iterator[str]:
    if node.type in ("softbreak", "hardbreak"):
        yield "\n"
    elif node.type in ("text", "code_inline"):
        yield node.content
    elif node.type not in ("image", "s"):
        for child in node.children:
            yield from _pieces(child)
