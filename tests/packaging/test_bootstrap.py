import ast
import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import bootstrap
import pytest


def test_a_missing_library_gets_the_command_that_installs_it():
    missing = ["libEGL.so.1", "libxcb-icccm.so.4", "libxkbcommon-x11.so.0", "libglib-2.0.so.0"]
    packages = "libegl1 libxcb-icccm4 libxkbcommon-x11-0 libglib2.0-0"
    assert f"sudo apt-get install {packages}\n" in bootstrap.advice(missing, dnf=False)
    assert "sudo dnf install 'libEGL.so.1()(64bit)' " in bootstrap.advice(missing, dnf=True)


@pytest.mark.parametrize(
    ("stamp", "with_tools", "installs"),
    [("{}", False, False), ("{} tools", True, False), ("{}", True, True), ("outdated tools", False, True)],
)
def test_the_install_is_skipped_only_when_nothing_has_changed(tmp_path, monkeypatch, stamp, with_tools, installs):
    commands = []
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(bootstrap, "environment_has_this_python", lambda: True)
    monkeypatch.setattr(bootstrap, "call", lambda *command: commands.append(command))
    (tmp_path / "installed.txt").write_text(stamp.format(bootstrap.fingerprint()))
    bootstrap.install(with_tools=with_tools)
    assert bool(commands) is installs


@pytest.mark.parametrize("version", [(3, 9), (3, 10), (3, 16), (4, 0)])
def test_an_unsupported_python_gets_one_sentence_before_anything_is_installed(monkeypatch, version):
    monkeypatch.setattr(bootstrap, "install", lambda **_options: pytest.fail("It went on to install."))
    monkeypatch.setattr(sys, "argv", ["bootstrap.py", "run"])
    monkeypatch.setattr(sys, "version_info", (*version, 0))
    with pytest.raises(SystemExit) as stop:
        bootstrap.main()
    assert stop.value.code == f"Kyusho needs Python 3.11 to 3.15, and this is Python {version[0]}.{version[1]}."


def test_an_old_python_can_read_the_script():
    tree = ast.parse(Path(bootstrap.__file__).read_text("utf-8"), feature_version=(3, 7))
    signatures = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    annotations = [each.returns for each in signatures] + [getattr(each, "annotation", None) for each in ast.walk(tree)]
    assert not [each for each in annotations if isinstance(each, ast.BinOp | ast.Subscript)]


def test_an_environment_that_another_python_made_is_made_anew(tmp_path, monkeypatch):
    environment, calls = tmp_path / ".venv", []
    venv.create(environment, symlinks=os.name != "nt")
    monkeypatch.setattr(bootstrap, "PROGRAMS", environment / bootstrap.PROGRAMS.name)
    monkeypatch.setattr(bootstrap, "ENVIRONMENT", environment)
    monkeypatch.setattr(subprocess, "call", lambda command, **_options: calls.append(command))
    (environment / "installed.txt").write_text(bootstrap.fingerprint())
    bootstrap.install(with_tools=False)
    assert calls == []
    settings = environment / "pyvenv.cfg"
    settings.write_text(re.sub(r"version = [\d.]+", "version = 3.99.0", settings.read_text("utf-8")), "utf-8")
    bootstrap.install(with_tools=False)
    assert calls[0] == [sys.executable, "-m", "venv", "--clear", environment]


def test_the_package_the_pins_and_the_workflow_agree_on_the_supported_pythons():
    (_major, oldest), (_major, newest) = bootstrap.OLDEST_PYTHON, bootstrap.NEWEST_PYTHON
    project = tomllib.loads((bootstrap.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == f">=3.{oldest},<3.{newest + 1}"
    workflow = (bootstrap.ROOT / ".github" / "workflows" / "ci.yml").read_text("utf-8")
    assert re.findall(r"container: python:3\.(\d+)", workflow) == [str(oldest), str(newest)]
    # numpy 2.4 has no wheel for Python 3.15.
    assert 'numpy==2.4.6; python_version < "3.15"' in bootstrap.CONSTRAINTS.read_text("utf-8")
