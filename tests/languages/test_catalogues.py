"""Every word for players is marked, and every catalogue holds a sound translation of it."""

import ast
import re
from collections import Counter
from typing import get_args

import polib
import pytest

from games.engine.phrases import PLACEHOLDER
from games.players.preferences import Language
from tests.languages import marked, unmarked

UPDATE = "Run `make translations`, and translate what it adds."


@pytest.fixture(scope="module", params=marked.CATALOGUES, ids=lambda path: path.stem)
def catalogue(request):
    return polib.pofile(request.param)


def texts(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_no_words_for_players_are_unmarked():
    assert list(unmarked.unmarked()) == []


@pytest.mark.parametrize(
    ("find", "source"),
    [
        (unmarked.in_template, "<p>{{ name }} won</p>"),
        (unmarked.in_template, '<button aria-label="Close">×</button>'),
        (unmarked.in_template, '{% include "part.html" with label="Share" %}'),
        (unmarked.in_script, 'toast.show("Copied");'),
        (unmarked.in_script, "announce(`${count} moves`);"),
        (unmarked.in_script, "gettext(`Deal ${number}`);"),
        (unmarked.in_script, "toast.show(text, { Undo: undo });"),
        (unmarked.in_python, ast.parse('raise Refusal("full", f"It holds {most} players.")')),
        (unmarked.in_python, ast.parse('phrase(f"It holds {most} players.")')),
    ],
)
def test_an_unmarked_string_is_noticed(find, source):
    assert len(list(find(source))) == 1


def test_each_language_has_a_catalogue():
    assert {path.stem for path in marked.CATALOGUES} == set(get_args(Language)) - {"en"}


def test_a_catalogue_holds_the_marked_messages_and_no_others(catalogue):
    fields = ("msgctxt", "msgid", "msgid_plural", "comment")
    held = {tuple(getattr(entry, name) for name in fields) for entry in catalogue}
    wanted = {tuple(map(message.get, fields)) for message in marked.messages().values()}
    assert held == wanted, UPDATE


def test_everything_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    counts = {len(entry.msgstr_plural) for entry in catalogue if entry.msgid_plural}
    assert counts == {marked.plural_count(catalogue)}


def test_a_translation_keeps_its_placeholders_and_markup(catalogue):
    def parts(text):
        values = {found.group("name", "kind") for found in PLACEHOLDER.finditer(text)}
        # Templates escape no translation, and a stray % breaks one.
        markup = re.findall(r'<[^>]*>|[<>"%]', PLACEHOLDER.sub("", text))
        return values, Counter(markup)

    for entry in catalogue:
        for text in texts(entry):
            for form in text.split("|"):
                assert parts(form) == parts(entry.msgid), text


def test_a_form_that_a_sentence_asks_for_is_given_by_every_card_or_pile(catalogue):
    def forms_of(nouns):
        given = [set(re.findall(r"\|(\w+)=", catalogue.find(noun).msgstr)) for noun in nouns]
        return set.intersection(*given)

    cards = forms_of(f"{rank} of %(suit)s" for rank in ("%(rank)s", "ace", "jack", "queen", "king"))
    piles = forms_of(["foundations", "free cell %(pile)s", "column %(pile)s"])
    forms = {"card": cards, "other": cards, "target": cards, "pile": piles}
    for entry in catalogue:
        for found in PLACEHOLDER.finditer("".join(texts(entry))):
            assert not found["form"] or found["form"].lower() in forms[found["name"]], entry.msgid


def test_index_letters_can_be_drawn(catalogue):
    strokes = (marked.ROOT / "frontend/static/js/table/ranks.js").read_text()
    letters = catalogue.find("AJQK").msgstr
    assert len(set(letters)) == 4
    assert set(letters) <= set(re.findall(r'^  (\w): "M', strokes, re.MULTILINE))
