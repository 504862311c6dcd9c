import pytest

from farkle_pi import Rules, RulesError


def test_a_house_rule_overrides_its_preset(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "doubling"\ntarget = 5000\n')
    (tmp_path / "ours.toml").write_text('extends = "base.toml"\nopening = 350\n')
    rules = Rules.load(tmp_path / "ours.toml")
    assert (rules.name, rules.target, rules.opening, rules.three_ones) == ("ours", 5000, 350, 1000)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it(tmp_path, encoding):
    text = '# Zoë\r\nExtends = "Doubling"\r\n\r\nTARGET = "5,000"\r\nlast_round = "Repeating"\r\n'
    (tmp_path / "ours.toml").write_bytes(text.encode(encoding))
    expected = Rules.load("doubling").changed(name="ours", target=5000, last_round="repeating")
    assert Rules.load(tmp_path / "ours.toml") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("targte = 5", "unknown key 'targte': did you mean 'target'"),
        ("target = 0", "target cannot be 0: it takes a whole number, 1 to 1,000,000"),
        ("opening = true", "opening cannot be True"),
        ('four_of_a_kind = "double"', 'such as "2T"'),
        ('extends = "standrad"', "did you mean 'standard'"),
        ('extends = "bad.toml"', "loop"),
        ("extends = 4", "extends cannot be 4"),
        ("target 5", "not valid TOML.*line 1"),
    ],
)
def test_a_bad_file_names_itself_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(RulesError, match=f"bad.toml.*{message}"):
        Rules.load(tmp_path / "bad.toml")
