"""Give a file's replacement the original's owner, permissions, ACL and extended attributes.

Invariant: nobody gains access to the text through the replacement.
"""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_POSIX_ACL = "system.posix_acl_access"
# These vouch for the old content.
_CONTENT_ATTRIBUTES = ("security.capability", "security.evm", "security.ima")


def copy_access(source: Path, target: Path) -> None:
    """Copy `source`'s access rules to `target`, a new file that only its owner can read."""
    old = source.stat()
    # Only root may give a file away, and some file systems know neither owners nor modes.
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(target, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
    new = target.stat()
    mode = stat.S_IMODE(old.st_mode)
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
        if _POSIX_ACL in _list_attributes(source):
            # The ACL's entries for the owner and the group would apply to other users.
            raise PermissionError(errno.EPERM, "Cannot keep the file's owner, group and ACL")
        mode &= ~(stat.S_ISUID | stat.S_ISGID)
    if new.st_gid != old.st_gid:
        # Users move between the group and the others, so both get what both had.
        common_bits = mode & (mode >> 3) & 0o7
        mode = mode & ~0o77 | common_bits << 3 | common_bits
    _copy_attributes(source, target)
    with suppress(PermissionError):
        target.chmod(mode)


def _list_attributes(path: Path) -> list[str]:
    if sys.platform == "linux":
        try:
            return os.listxattr(path)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOSYS):
                raise
    return []


def _copy_attributes(source: Path, target: Path) -> None:
    if sys.platform == "linux":
        inherited = {name: os.getxattr(target, name) for name in _list_attributes(target)}
        if inherited.pop(_POSIX_ACL, None):  # From the directory's default ACL.
            os.removexattr(target, _POSIX_ACL)
        for name in _list_attributes(source):
            value = os.getxattr(source, name)
            if name not in _CONTENT_ATTRIBUTES and inherited.get(name) != value:
                os.setxattr(target, name, value)
    elif sys.platform == "darwin":
        import ctypes

        flags = 1 | 4  # COPYFILE_ACL | COPYFILE_XATTR
        library = ctypes.CDLL(None, use_errno=True)
        failed = library.copyfile(bytes(source), bytes(target), None, flags)
        if failed and (code := ctypes.get_errno()) != errno.ENOTSUP:
            raise OSError(code, os.strerror(code))
    elif sys.platform == "win32":
        import ctypes

        library, dacl_flag = ctypes.windll.advapi32, 4  # DACL_SECURITY_INFORMATION
        descriptor, size = ctypes.create_string_buffer(1 << 17), ctypes.c_ulong()
        # A file system without ACLs fails here, and has nothing to keep.
        if library.GetFileSecurityW(
            str(source), dacl_flag, descriptor, len(descriptor), ctypes.byref(size)
        ):
            library.SetFileSecurityW(str(target), dacl_flag, descriptor)
