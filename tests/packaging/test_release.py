import hashlib
import plistlib
import re
import sys
import sysconfig
from pathlib import Path

import notices
import pytest
import release
from PySide6.QtCore import qVersion

from core.storage.session_paths import SUFFIX

NAMES = ["kyusho-2.0.1-windows-amd64.zip", "kyusho-2.0.1-darwin-arm64.tar.xz", "kyusho-2.0.1-linux-x86_64.tar.xz"]


@pytest.fixture
def archives(tmp_path):
    for name in NAMES:
        (tmp_path / name).write_text(name)
    return tmp_path


def test_each_archive_has_a_line_that_sha256sum_reads(archives):
    release.write_checksums("v2.0.1", archives)
    expected = "".join(f"{hashlib.sha256(name.encode()).hexdigest()}  {name}\n" for name in NAMES)
    assert (archives / "SHA256SUMS.txt").read_bytes() == expected.encode()


def test_a_tag_of_another_version_or_a_large_archive_is_refused(archives, monkeypatch):
    with pytest.raises(SystemExit, match="there are 0"):
        release.write_checksums("v2.0.2", archives)
    monkeypatch.setattr(release, "LARGEST_ARCHIVE", 10)
    with pytest.raises(SystemExit, match="is over"):
        release.write_checksums("v2.0.1", archives)


def test_the_notices_name_qts_version_and_need_no_licence_file_of_pythons(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    monkeypatch.setattr(sysconfig, "get_path", lambda _name: str(tmp_path))
    monkeypatch.setenv("PATH", "")
    notices.gather(tmp_path, licences := tmp_path / "licences")
    assert f"/{qVersion()}/" in (licences / "README.txt").read_text("utf-8")
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in (licences / "Python.txt").read_text("utf-8")
    components = (licences / "Qt-components.txt").read_text("utf-8")
    assert ("HarfBuzz" in components, f"Qt {qVersion()}" in components) == (True, True)
    assert not list(licences.rglob("*Commercial*"))


@pytest.mark.skipif(not Path("/usr/share/doc/libgmp10/copyright").exists(), reason="It needs Debian's GMP and notice.")
def test_a_bundled_library_of_the_system_has_its_licence_and_the_address_of_its_source(tmp_path):
    (tmp_path / "_internal").mkdir()
    (tmp_path / "_internal" / "libgmp.so.10").touch()
    notices.gather(tmp_path, licences := tmp_path / "licences")
    assert re.search(r"https://\S+/gmp/\d", (licences / "system" / "libgmp10" / "SOURCE.txt").read_text("utf-8"))
    assert (licences / "system" / "common-licenses" / "LGPL-3").is_file()


def test_the_mac_app_owns_the_type_that_has_a_sessions_ending():
    details = plistlib.loads(Path(release.__file__).with_name("Info.plist").read_bytes())
    (kind,), (document,) = details["UTExportedTypeDeclarations"], details["CFBundleDocumentTypes"]
    assert kind["UTTypeTagSpecification"]["public.filename-extension"] == [SUFFIX.removeprefix(".")]
    assert document["LSItemContentTypes"] == [kind["UTTypeIdentifier"]]
