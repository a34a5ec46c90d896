"""Decide from a path whether a file's text is secret, and so must inform nothing else."""

import os
import re
from pathlib import Path, PurePath

_TEMPORARY_DIRECTORIES = ("/tmp", "/var/tmp", "/var/folders", "/dev/shm", "/run/user")
_TEMPORARY_VARIABLES = ("TMPDIR", "TEMP", "TMP", "XDG_RUNTIME_DIR")
# Anywhere in the name of a file or directory, as in "mypasswords.txt".
SECRET_PARTS = (
    r"passw|passphrase|secret|credential|crypt(?!o)|(?:api|ssh|private).?key"
    r"|(?:seed|recovery|backup).?(?:phrase|code|word)"
    r"|kodeord|adgangskode|hemmelig|l..?senord|hemlig|fortrolig|konfidentiel|pinkod"
)
# As a word in the name of a file or directory, as in "private-notes".
_SECRET_WORDS = frozenset(
    """
    envrc netrc npmrc pypirc pgpass htpasswd keys keychain keyring keystore pw pwd logins vault
    mnemonic private confidential 2fa otp totp gpg pgp sops pem p12 pfx jks ppk kdb kdbx tfvars
    privat privata nøgler nycklar tfstate rsa dsa ecdsa ed25519
    """.split()
)
# As a word in a file's name. They are common in the names of software too, so a directory that
# holds one of _PROJECT_MANIFESTS is not secret for them.
_AMBIGUOUS_WORDS = frozenset(
    "env shadow key token tokens pass pin pins login wallet asc age enc".split()
)
_PROJECT_MANIFESTS = ("pyproject.toml", "package.json", "Cargo.toml", "go.mod", "pom.xml")
_SECRET_DIRECTORIES = (".ssh", ".gnupg", ".aws", ".kube")
# The system names these: macOS's real /tmp, /var and /etc, and home directories.
_SYSTEM_DIRECTORY = r"/private|(?:[A-Za-z]:)?/(?:home|Users)/[^/]+"


def is_private(path: Path) -> bool:
    """Tell whether a file is temporary, as a password manager's are, or named as a secret."""
    # Not tempfile.gettempdir(), which writes a file and fails if no directory is writable.
    names = [*_TEMPORARY_DIRECTORIES, *map(os.environ.get, _TEMPORARY_VARIABLES)]
    temporary = [os.path.realpath(name) for name in names if name]
    return is_secret(path) or any(map(Path(os.path.realpath(path)).is_relative_to, temporary))


def is_secret(path: Path, root: Path | None = None) -> bool:
    """Tell whether an absolute path, or its link target, has a component named as a secret.

    `root` is where the user runs a command on `path`. There and above, a long name may be a topic.
    """
    roots = [root, Path(os.path.realpath(root))] if root else []

    def is_secret_parent(directory: Path) -> bool:
        contains_root = any(root_path.is_relative_to(directory) for root_path in roots)
        return _is_secret_directory(directory) and not (
            contains_root and _has_topic_name(directory)
        )

    for variant in {path, Path(os.path.realpath(path))}:
        is_secret_leaf = is_secret_parent if os.path.isdir(variant) else _has_secret_name  # noqa: PTH112
        if is_secret_leaf(variant) or any(map(is_secret_parent, variant.parents)):
            return True
    return False


def says_secret(path: PurePath) -> bool:
    """Tell whether a relative path has a component named as a secret, without reading the disk."""
    return any(map(_has_secret_name, (path, *path.parents)))


def _has_secret_name(path: PurePath, *, include_ambiguous: bool = True) -> bool:
    name = path.name.lower()
    # Words end at punctuation, at digits ("keys2") and at capitals ("PrivateNotes").
    words = {*re.split(r"[\W_]+", name), *map(str.lower, re.findall(r"[A-Z]?[a-z]+", path.name))}
    return bool(
        re.search(SECRET_PARTS, name)
        or name in _SECRET_DIRECTORIES
        or words & _SECRET_WORDS
        or (include_ambiguous and words & _AMBIGUOUS_WORDS)
    )


def _is_secret_directory(directory: Path) -> bool:
    if not _has_secret_name(directory) or _is_system_directory(directory):
        return False
    is_project = any(os.path.lexists(directory / name) for name in _PROJECT_MANIFESTS)
    if is_project and _has_topic_name(directory):
        return False
    return _has_secret_name(directory, include_ambiguous=not is_project)


def _has_topic_name(directory: Path) -> bool:
    """Tell `password-reset-service` from `my-old-passwords`, whose last word says what it holds."""
    words = re.findall(r"[^\W_]+", directory.name)
    return len(words) > 2 and not (words[-1].isalpha() and _has_secret_name(PurePath(words[-1])))


def _is_system_directory(directory: Path) -> bool:
    """Tell whether `directory` matches _SYSTEM_DIRECTORY or contains the home directory."""
    if re.fullmatch(_SYSTEM_DIRECTORY, directory.as_posix()):
        return True
    home = os.path.expanduser("~")  # noqa: PTH111 (it never raises)
    return any(Path(name).is_relative_to(directory) for name in (home, os.path.realpath(home)))
