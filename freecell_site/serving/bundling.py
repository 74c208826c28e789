"""Makes the table's first load small: comments go, and its scripts and styles are joined.

Seventy separate modules cost a third more in headers and in compression. The bundlers that could do
this need Node, so it handles only the forms of `import` and `export` that the client uses.
"""

import posixpath
import re
from pathlib import Path

# The scripts that share no module's state with another on their pages.
BUNDLED = ("js/pages/play.js", "js/pages/site.js", "js/pages/offline.js")
# What every page with a table loads as `css/frame.css`, in this order.
FRAME_STYLES = ("table", "cards", "faces", "menu", "race", "start", "small-screens")

_COMMENT_OR_INDENT = re.compile(r"^\s*(?:(?:/\*(?:[^*]|\*(?!/))*\*/|//.*)\n)?", re.MULTILINE)
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"^export \{([^}]*)\};$", re.MULTILINE)


def without_comments(source: str) -> str:
    """Of JavaScript or CSS. Only comments on lines of their own go, so no string can be hit."""
    return _COMMENT_OR_INDENT.sub("", source)


def bundle(root: Path, entry: str) -> str:
    """Each module runs in a function of its own, after those that it imports."""
    variables: dict[str, str] = {}
    parts: list[str] = []

    def link(name: str) -> str:
        def take(found: re.Match[str]) -> str:
            whole, some, path = found.groups()
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
            return f"const {whole or some.replace(' as ', ': ')} = {define(imported)};"

        source = _IMPORT.sub(take, (root / name).read_text(encoding="utf-8"))
        if re.search(r"^import\b", source, re.MULTILINE):
            raise ValueError(f"{name} has an import that cannot be bundled.")
        return source

    def define(name: str) -> str:
        if name not in variables:
            source = link(name)
            exported = ",".join(_EXPORT.findall(source) + _EXPORT_LIST.findall(source))
            body = _EXPORT.sub("", _EXPORT_LIST.sub("", source))
            variables[name] = f"${len(variables)}"
            parts.append(
                f"const {variables[name]} = (() => {{\n{body}return {{{exported}}};\n}})();"
            )
        return variables[name]

    main = link(entry)
    return "\n".join([*parts, main])
