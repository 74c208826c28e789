"""Makes the table's first load small: comments and spaces go, and its files are joined.

Seventy separate modules cost a third more in headers and in compression. The bundlers that could do
this need Node, so it handles only the forms of `import` and `export` that the client uses.
It refuses any other form, and a string that spans lines.
"""

import posixpath
import re
from pathlib import Path

# The scripts that share no module's state with another on their pages.
BUNDLED = (
    # It imports play.js, so it is joined before that is replaced.
    "js/pages/first-deal.js",
    "js/pages/learn.js",
    "js/pages/play.js",
    "js/pages/site.js",
    "js/pages/settings.js",
    "js/pages/offline.js",
)
# Stylesheets joined from others, in this order: for pages with a table, and for pages to read.
JOINED_STYLES = {
    "frame": ("table", "cards", "faces", "menu", "preferences", "race", "start", "small-screens"),
    "pages": ("page", "choices", "lists"),
}
# Scripts that a page imports once it has loaded. They import nothing, so they need no bundle.
LOADED_LATER = ("js/effects/flourishes.js", "js/effects/sounds.js")

_COMMENT_OR_INDENT = re.compile(r"^\s*(?:(?:/\*(?:[^*]|\*(?!/))*\*/|//.*)\n)?", re.MULTILINE)
_IMPORT = re.compile(
    r'^import (?:\* as ([\w$]+)|(\{[\w$,\s]*\})) from "(\.\.?/[^"]+)";$', re.MULTILINE
)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) ([\w$]+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"^export \{((?:\s*[\w$]+\s*(?:,|(?=\})))*\s*)\};$", re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("\.\./(effects/\w+\.js)"\)')
_MODULE_SYNTAX = re.compile(r"^(?:import|export)(?=[ {*\"]).*|\bimport(?:\(|\.meta).*", re.M)
_ASYNC = re.compile(r"\basync\b(?:=>\s*|[^;\n])*")

_TEMPLATE = r"`(?:\\.|\$\{(?:[^`{}\n]|\{[^`{}\n]*\}|%s)*\}|\$(?!\{)|[^`$\\\n])*`"
# A string or a comment that ends on its own line. Templates may be nested three deep.
_CLOSED_TEXT = re.compile(
    r"""\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|/\*.*?\*/|//.*|"""
    + _TEMPLATE % (_TEMPLATE % (_TEMPLATE % "(?!)"))
)
_TEXT_OR_CODE = re.compile(f"({_CLOSED_TEXT.pattern})")
# Between a sign and anything else, except where `a - -b` would become `a--b`.
_NEEDLESS_SPACE = re.compile(
    r"(?<![\w$+-]) | (?![\w$+#.-])|(?<=[\w$]) (?=[+-])|(?<=[+-]) (?=[\w$])"
)


def without_comments(source: str) -> str:
    """Of JavaScript or CSS. Indents and comments on lines of their own go."""
    source = _COMMENT_OR_INDENT.sub("", source)
    for line in source.splitlines():
        if line.endswith("\\") or ("`" in line and "`" in _CLOSED_TEXT.sub("", line)):
            raise ValueError(f"A string must end on the line where it starts: {line}")
    return source


def without_spaces(script: str) -> str:
    """Of JavaScript that has been through `without_comments`."""
    return "".join(map(_tightened, script.splitlines()))


def _tightened(line: str) -> str:
    parts = _TEXT_OR_CODE.split(line)
    # Only a parser could tell a division from a regular expression, whose spaces matter.
    if any("/" in code for code in parts[::2]):
        return line + "\n"
    parts[::2] = [_NEEDLESS_SPACE.sub("", code) for code in parts[::2]]
    parts[1::2] = [" " if text.startswith("/") else text for text in parts[1::2]]
    line = "".join(parts).strip()
    return line if line.endswith((";", ",", "{", "(", "[")) else line + "\n"


def bundle(root: Path, entry: str) -> str:
    """Each module runs in a function of its own, after those that it imports."""
    variables: dict[str, str] = {}
    parts: list[str] = []

    def link(name: str, importers: tuple[str, ...]) -> tuple[str, list[str]]:
        """A module's code without its imports and exports, and the names that it exports."""
        if name in importers:
            raise ValueError(f"{name} cannot be bundled: it imports itself through another module.")
        source = (root / name).read_text(encoding="utf-8")
        imports = ""
        for whole, some, path in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            module = define(imported, (*importers, name))
            imports += f"const {whole or some.replace(' as ', ': ')} = {module};\n"
        listed = re.findall(r"[\w$]+", ",".join(_EXPORT_LIST.findall(source)))
        body = _EXPORT.sub("", _EXPORT_LIST.sub("", _IMPORT.sub("", source)))
        if form := _unsupported_form(source, body, listed):
            raise ValueError(f"{name} cannot be bundled: {form}")
        return imports + body.lstrip(), _EXPORT.findall(source) + listed

    def define(name: str, importers: tuple[str, ...]) -> str:
        if name not in variables:
            body, exported = link(name, importers)
            variables[name] = f"${len(variables)}"
            start = "await (async " if "await" in _top_level(body).split() else "("
            code = f"{start}() => {{\n{body}return {{{','.join(exported)}}};\n}})()"
            parts.append(f"const {variables[name]} = {code};")
        return variables[name]

    main, _ = link(entry, ())
    return "\n".join([*parts, main])


def _unsupported_form(source: str, body: str, listed: list[str]) -> str | None:
    # Such a path means the same from the bundle's folder as from the module's.
    body = _LATER_IMPORT.sub(lambda m: "" if f"js/{m[1]}" in LOADED_LATER else m[0], body)
    if found := _MODULE_SYNTAX.search(_CLOSED_TEXT.sub('""', body)):
        return found[0]
    # An importer gets a copy, and would not see a later assignment.
    if changing := set(listed) & set(re.findall(r"^let ([\w$]+)", body, re.MULTILINE)):
        return f"it exports `let {changing.pop()}`"
    found = re.search(r"^export const [^;]*,\s*[\w$]* ?=", _top_level(source), re.MULTILINE)
    return found[0] if found else None


def _top_level(source: str) -> str:
    """Without text, brackets and async functions. Any `await` outside those functions stays."""

    def drop(brackets: re.Match[str]) -> str:
        return " await " if re.search(r"\bawait\b", _ASYNC.sub("", brackets[0])) else ""

    code, count = _CLOSED_TEXT.sub('""', source), 1
    while count:
        code, count = re.subn(r"[(\[{][^()\[\]{}]*[)\]}]", drop, code)
    return _ASYNC.sub(";", code)
