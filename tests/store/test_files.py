import errno
import os
import stat
import struct
import sys
from xml.etree import ElementTree

import pytest

from foreword.store.files import decode, write_atomically
from tests.cli.shell import foreword, write_files

SWEDISH = "Det är en mycket vacker dag och många {} går till sjön."
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs POSIX ACLs")
ACCESS_ACL, DEFAULT_ACL = "system.posix_acl_access", "system.posix_acl_default"
# user::rw-, user:65534:rw-, group::---, mask::rw-, other::---
ACL_ENTRIES = [(1, 6, -1), (2, 6, 65534), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
ACL = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in ACL_ENTRIES)


def build_xml(encoding):
    body = SWEDISH.format("männsikor").encode("ascii", "xmlcharrefreplace")
    return b'<?xml version="1.0" encoding="%s"?>\n<p>%s</p>\n' % (encoding.encode(), body)


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "ISO-8859-15", "macintosh", "UTF-8"])
def test_an_ascii_file_is_fixed_in_its_declared_encoding(tmp_path, encoding):
    write_files(tmp_path, {"a.xml": build_xml(encoding)})
    foreword("fix", "a.xml", cwd=tmp_path, stdin="1\n")
    assert ElementTree.parse(tmp_path / "a.xml").getroot().text == SWEDISH.format("människor")


def test_a_letter_outside_the_declared_encoding_is_refused(tmp_path):
    write_files(tmp_path, {"a.xml": build_xml("US-ASCII")})
    done = foreword("fix", "a.xml", cwd=tmp_path, stdin="1\n")
    assert done.returncode == 2 and "a.xml: 'ä' cannot be written in ascii" in done.err
    assert (tmp_path / "a.xml").read_bytes() == build_xml("US-ASCII")


@pytest.mark.parametrize(
    ("name", "head", "codec"),
    [
        ("a.svg", "<?xml version='1.0' encoding='windows-1250'?>", "cp1250"),
        ("a.py", "# coding: latin-1", "latin-1"),
        ("a.py", "#!/usr/bin/python\r\n# vim: set fileencoding=cp850 :", "cp850"),
        ("script", "#!/usr/bin/python\n# coding=latin2", "iso8859-2"),
        ("a.rb", "# encoding: ISO-8859-15", "iso8859-15"),
        ("a.txt", "Notes -*- mode: text; coding: iso-latin-9-dos -*-", "iso8859-15"),
        ("a.el", ";; -*-coding:latin-1-*-", "latin-1"),
        ("a.css", '@charset "iso-8859-2";', "iso8859-2"),
        ("A.HTM", "<html><head><META CHARSET=windows-1250>", "cp1250"),
        ("a.html", '<meta http-equiv="Content-Type"\ncontent="text/html; charset=latin2">', "l2"),
        ("a.html", '<!-- <meta charset="utf-8"> --><meta charset="latin2">', "iso8859-2"),
        ("a.tex", "% \\usepackage[utf8]{inputenc}\n\\usepackage[latin9]{inputenc}", "iso8859-15"),
        ("a.tex", "\\usepackage[applemac]{inputenc}", "mac-roman"),
        ("a.tex", "\\usepackage[utf8x]{inputenc}", "utf-8"),
        ("a.xml", '<?xml version="1.0" encoding="utf-16"?>', "utf-8"),
        # Mentions of an encoding.
        ("a.md", 'Write <?xml version="1.0" encoding="latin1"?> first.', "utf-8"),
        ("a.md", '# Encoding: latin-1\n<meta charset="latin1">\n@charset "latin1";', "utf-8"),
        ("a.xml", '<?xml version="1.0"?><p encoding="latin1"/>', "utf-8"),
        ("a.py", 'open(path, encoding="latin1")\n# coding: latin-1', "utf-8"),
        ("a.py", "#\n#\n# -*- coding: latin-1 -*-", "utf-8"),
        ("a.html", '<meta name="description" content="Set charset=latin1">', "utf-8"),
        ("a.html", '<body><xmp><meta charset="latin1">', "utf-8"),
        ("a.tex", "\\begin{document}\n\\verb|\\usepackage[latin1]{inputenc}|", "utf-8"),
    ],
)
def test_a_file_is_read_and_written_in_the_encoding_that_it_declares(name, head, codec):
    for body in ("", "Müller"):
        file = decode(f"{head}\n{body}".encode(codec), name)
        assert file.text == f"{head}\n{body}"
        assert file.encode(f"{file.text}é") == f"{file.text}é".encode(codec)


@pytest.mark.parametrize(
    ("declared", "codec", "body"),
    [
        ("latin-1", "utf-8", "Müller"),
        ("latin-1", "utf-16", "Müller"),
        ("latin-1", "cp1252", "doesn’t"),
        ("ascii", "cp1252", "Müller"),
        ("koi8-r", "koi8-r", "Привет"),
        ("shift_jis", "shift_jis", "日本語"),
        ("punycode", "ascii", "a-b"),
        ("zlib", "ascii", "a"),
    ],
)
def test_the_bytes_decide_where_they_contradict_the_declaration(declared, codec, body):
    text = f"# coding: {declared}\n# {body}"
    file = decode(text.encode(codec), "a.py")
    assert (file.text, file.encode(text)) == (text, text.encode(codec))


@linux_only
def test_a_fixed_file_keeps_its_acl_and_extended_attributes(tmp_path):
    path = write_files(tmp_path, {"a.md": "We recieve letters.\n"}) / "a.md"
    attributes = {ACCESS_ACL: ACL, "user.tag": b"x"}
    for name, value in attributes.items():
        os.setxattr(path, name, value)
    foreword("fix", "--write", "a.md", cwd=tmp_path)
    assert (path.read_text(), get_mode(path)) == ("We receive letters.\n", 0o660)
    assert {name: os.getxattr(path, name) for name in attributes} == attributes


@linux_only
def test_a_replaced_file_does_not_inherit_the_default_acl(tmp_path):
    path = write_files(tmp_path, {"a.md": "old"}) / "a.md"
    path.chmod(0o640)
    os.setxattr(tmp_path, DEFAULT_ACL, ACL)
    write_atomically(path, b"new")
    assert ACCESS_ACL not in os.listxattr(path) and get_mode(path) == 0o640


@linux_only
def test_a_file_stays_whole_if_its_attributes_cannot_be_copied(tmp_path, monkeypatch):
    def fail_with_full_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write_files(tmp_path, {"a.md": "old"}) / "a.md"
    os.setxattr(path, "user.tag", b"x")
    monkeypatch.setattr(os, "setxattr", fail_with_full_disk)
    with pytest.raises(OSError, match=r"No space.*a\.md"):
        write_atomically(path, b"new")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.fixture
def file_of_another_group(tmp_path, monkeypatch):
    """A file whose group the replacement cannot get, since `chown` has no effect."""
    path = write_files(tmp_path, {"a.md": "old"}) / "a.md"
    groups = {65534} if os.geteuid() == 0 else set(os.getgroups()) - {path.stat().st_gid}
    if not groups:
        pytest.skip("needs a second group")
    os.chown(path, -1, min(groups))
    monkeypatch.setattr(os, "chown", lambda *_: None)
    return path


@linux_only
@pytest.mark.parametrize(("mode", "expected"), [(0o660, 0o600), (0o2664, 0o644), (0o604, 0o600)])
def test_permissions_do_not_widen_if_the_group_changes(file_of_another_group, mode, expected):
    file_of_another_group.chmod(mode)
    write_atomically(file_of_another_group, b"new")
    assert get_mode(file_of_another_group) == expected


@linux_only
def test_a_file_with_an_acl_is_not_given_to_another_group(file_of_another_group):
    os.setxattr(file_of_another_group, ACCESS_ACL, ACL)
    with pytest.raises(PermissionError, match="owner, group and ACL"):
        write_atomically(file_of_another_group, b"new")
    assert file_of_another_group.read_text() == "old"
