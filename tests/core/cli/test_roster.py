"""`kyusho roster` on a bestiary that is unfinished or in an old encoding."""

import json

from tests.program import kyusho


def roster(folder, content, *options):
    (folder / "foes.csv").write_bytes(content)
    return kyusho("roster", "foes.csv", "--system", "fanatic-blood", *options, folder=folder)


def test_an_unfinished_row_is_a_warning_and_the_status_is_0(tmp_path):
    result = roster(tmp_path, b"name,evade,hp\nHound,2,14\nStalker,3,\nBeetle,1,6")
    assert (result.returncode, [each["name"] for each in json.loads(result.stdout)]) == (0, ["Hound", "Beetle"])
    assert result.stderr == "kyusho: row 3, column “hp”: No hit points are given. Stalker was left out.\n"


def test_a_refused_dos_file_is_read_with_the_option_that_the_refusal_names(tmp_path):
    content = "nome;pf\r\nColibrì;6\r\nNiccolò;60".encode("cp850")
    refused = roster(tmp_path, content)
    (line,) = refused.stderr.splitlines()
    assert (refused.returncode, "--encoding" in line, "DOS-850" in line) == (2, True, True)
    result = roster(tmp_path, content, "--encoding", "DOS-850")
    assert [each["name"] for each in json.loads(result.stdout)] == ["Colibrì", "Niccolò"]
    assert "read as DOS-850" in result.stderr
