"""All that also runs in the browser: the cards' rules, and the game's.

`freecell_site.serving.browser_engine` compiles these modules, so they keep to the Python that it
takes: structs, properties and `match`, but no generators, `:=`, slice steps or outside imports.
Only `replace` and structs take keyword arguments. In the browser:

- the modules share one namespace, and numbers are doubles;
- a named tuple has no names;
- a comprehension's `if` takes an empty list as true.
"""
