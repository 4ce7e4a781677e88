import codecs

import pytest
from unorules import RulesetError, load

TEXT = """\
format: 1
name: mine
title: Règle à l'œil
extends: official
options:
  twist: {default: on, one_of: [on, no]}
  loud: {default: yes}
  bonus: {default: +2}
cards:
  plus:
    glyph: +2
    draws: +2
    wild: yes
rules:
  gift:
    text: >-
      Café “crème”.
    after: deal
    do: draw_penalty(dealer, bonus) when twist == on and loud
"""
STATEMENT = "draw_penalty(dealer, bonus) when twist == on and loud"
ANCHORED = TEXT.replace("rules:\n", "x-hook: &hook {after: deal}\nrules:\n").replace(
    "    after: deal", "    <<: *hook"
)


def loaded(tmp_path, data, name="rule.yaml"):
    path = tmp_path / name
    path.write_bytes(data)
    return load(path)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        f"%YAML 1.2\n---\n{TEXT}...\n".encode(),
        f"---\n{TEXT}---\n".encode(),
        TEXT.replace("\n", "  \n").encode(),
        ANCHORED.encode(),
    ],
    ids=lambda data: str(len(data)),
)
def test_the_same_file_saved_another_way_means_the_same(tmp_path, data):
    rules = loaded(tmp_path, data, "my rule.YML")
    assert rules.title == "Règle à l'œil"
    assert [rules.options[name] for name in ("twist", "loud", "bonus")] == ["on", True, 2]
    assert rules.appearance()["cards"]["plus"]["glyph"] == "+2"
    assert [rule.text for rule in rules.rules.rules if rule.name == "gift"] == ["Café “crème”."]


@pytest.mark.parametrize(
    ("old", "new", "code", "line", "says"),
    [
        ("    after", "\tafter", "tab", 18, "tabs"),
        ("name: mine", "name: “mine”", "curly-quote", 2, "straight"),
        ("twist == on", "twist == ‘on’", "curly-quote", 19, "Curly"),
        ("title: Règle", "title: Note: règle", "unquoted-colon", 3, "in quotes"),
        ("title: Règle", "title: “Note: règle”", "curly-quote", 3, "straight"),
        ("    wild: yes", "    glyph: x", "duplicate-key", 13, "line 11"),
        (STATEMENT, "[draw_penalty(dealer, 2)]", "split-statement", 19, "comma"),
        (STATEMENT, "[score[dealer] = 1]", "split-statement", 19, "`[`"),
        ("{default: yes}", "{default: yes, text: Loud, or not}", "split-statement", 7, "comma"),
        ("format: 1", "```yaml\nformat: 1", "yaml-syntax", 1, "Markdown"),
        ("name: mine", "name:\xa0mine", "yaml-syntax", 2, "no-break space"),
        ("glyph: +2", "glyph: @", "yaml-syntax", 11, "in quotes"),
        ("format: 1", "format: '1'", "wrong-value", 1, "without quotes"),
        ("format: 1", "format: 2", "newer-format", 1, "Upgrade"),
        ("title: Règle", "title: !!python/name:os.system", "yaml-syntax", 3, "tag"),
        ("title: Règle", "title: 'Règle", "yaml-syntax", 3, "value"),
        ("rules:", "---\nrules:", "yaml-syntax", 15, "second YAML document"),
    ],
)
def test_a_slip_gets_a_message_that_names_its_cause(tmp_path, old, new, code, line, says):
    with pytest.raises(RulesetError) as raised:
        loaded(tmp_path, TEXT.replace(old, new).encode())
    [problem] = raised.value.diagnostics
    assert (problem.code, problem.line) == (code, line)
    assert says in problem.message


def test_another_encoding_is_named_at_its_first_letter(tmp_path):
    with pytest.raises(RulesetError, match=r"rule.yaml:3:9: .*Save it as UTF-8"):
        loaded(tmp_path, TEXT.encode("cp1252"))
