"""Finds words for players that are not marked for translation, by how they look."""

import ast
import re

from django.template.base import Lexer, TokenType

from tests.languages import marked

# What only admins, hosts and programmers read.
_ENGLISH_FILES = re.compile(
    r"admin|migrations/|management/|upkeep/|environment\.py|settings\.py|reference\.html"
    r"|serving/(listening|workers)\.py|games/solver/|engine/shared/|formats/lists\.py"
    r"|games/deals/(?!picking)|manifest\.webmanifest|deal_number\.html"
)
_ENGLISH_CALLS = re.compile(r"logger\.|documented$|^(ValueError|Open[A-Z]\w+|Counter|Gauge)$")
_ENGLISH_ARGUMENTS = {"summary"}
_ENGLISH_FUNCTIONS = {"__str__", "not_a_range"}
_SENTENCE = re.compile(r"^[A-Z“].* .*[.!?]$", re.DOTALL)

_SCRIPT_TOKEN = re.compile(
    rf"/\*.*?\*/|//[^\n]*|new Error\([^\n]*|{marked.CALL.pattern}"
    r"|(?<=[{,] )(?P<label>[A-Z][a-z]+):"
    rf"|(?P<text>{marked.STRING}|`(?:[^`$]|\$(?!\{{)|\$\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}})*`)",
    re.DOTALL,
)
# A capitalised word, a word beside a value, or three words in a row.
_SCRIPT_WORDS = re.compile(r"^[A-Z][a-z]+(?![\w-])|^\0 [a-z]+\b(?!\()|\b[a-z]+ [a-z]+ [a-z]+\b")
_KEYS = {"Backspace", "Delete", "End", "Enter", "Escape", "Home", "Tab"}

_MARKUP = re.compile(r"<kbd>.*?</kbd>|<[^>]*>|&\w+;|FreeCell")
_SPOKEN_ATTRIBUTE = re.compile(r'\b(?:aria-label|title|placeholder|alt)="([^"]*)"')


def unmarked():
    for paths, find in (
        (marked.PYTHON, lambda path: in_python(marked.python_tree(path))),
        (marked.SCRIPTS, lambda path: in_script(path.read_text())),
        (marked.TEMPLATES, lambda path: in_template(path.read_text())),
    ):
        for path in paths:
            name = path.relative_to(marked.ROOT).as_posix()
            if not _ENGLISH_FILES.search(name):
                yield from (f"{name}: {text}" for text in find(path))


def in_python(node):
    match node:
        case ast.Expr(ast.Constant()):
            return
        case ast.Call(function) if _ENGLISH_CALLS.search(ast.unparse(function)):
            return
        case ast.Call(ast.Attribute(ast.Name("models"))):
            # A field's help is for the admin.
            return
        case ast.Call() if marked.marker_of(node) and not isinstance(node.args[0], ast.JoinedStr):
            return
        case ast.keyword(name) if name in _ENGLISH_ARGUMENTS:
            return
        case ast.FunctionDef(name) if name in _ENGLISH_FUNCTIONS:
            return
        case ast.Constant(str(text)) if _SENTENCE.match(text):
            yield text
        case ast.JoinedStr(parts):
            text = "".join(each.value if isinstance(each, ast.Constant) else "X" for each in parts)
            if _SENTENCE.match(text):
                yield text
            return
    for child in ast.iter_child_nodes(node):
        yield from in_python(child)


def in_script(source):
    for token in _SCRIPT_TOKEN.finditer(source):
        text = token["label"] or (token["text"] or "")[1:-1]
        text = re.sub(r"\$\{(?:[^{}]|\{[^{}]*\})*\}", "\0", text)
        if _SCRIPT_WORDS.search(text) and text not in _KEYS:
            yield token[0]


def in_template(source):
    source = re.sub(r"\{% block (body_attributes|page_class).*", "", source)
    source = re.sub(r"\{% blocktranslate.*?endblocktranslate %\}", "", source, flags=re.DOTALL)
    html = ""
    for token in Lexer(source).tokenize():
        if token.token_type is TokenType.TEXT:
            html += token.contents
        elif token.token_type is not TokenType.COMMENT and "translate" not in token.contents:
            # A label that is handed to a tag or a filter.
            yield from re.findall(r'(?<!_\()"([A-Z][a-z][^"]*)"', token.contents)
    for text in (*_SPOKEN_ATTRIBUTE.findall(html), *_MARKUP.split(html)):
        if re.search(r"[A-Za-z]{2}", text):
            yield text.strip()
