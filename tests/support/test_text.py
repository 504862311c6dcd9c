import pytest

from farkle_pi.support.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize("text", ["players Ann, Bob\n", "players Zoë, O\u2019Hara\n"])
def test_text_reads_the_same_however_it_was_saved(text, encoding, tmp_path):
    (tmp_path / "script.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "script.txt") == text


def test_an_empty_file_is_empty_text_with_no_warning(tmp_path, caplog):
    (tmp_path / "empty.txt").touch()
    assert (read_text(tmp_path / "empty.txt"), caplog.text) == ("", "")
