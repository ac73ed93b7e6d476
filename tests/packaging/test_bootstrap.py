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
    monkeypatch.setattr(bootstrap, "call", lambda *command: commands.append(command))
    (tmp_path / "installed.txt").write_text(stamp.format(bootstrap.fingerprint()))
    bootstrap.install(with_tools=with_tools)
    assert bool(commands) is installs
