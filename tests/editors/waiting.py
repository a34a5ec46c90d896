import time

TIMEOUT_SECONDS = 120


def eventually(read, expected=bool, timeout=TIMEOUT_SECONDS):
    """Poll until `read()` equals `expected`, or passes it if it is a function; return the value."""
    holds = expected if callable(expected) else lambda value: value == expected
    deadline = time.monotonic() + timeout
    while not holds(value := read()):
        assert time.monotonic() < deadline, f"got {value!r}, expected {expected!r}"
        time.sleep(0.05)
    return value
