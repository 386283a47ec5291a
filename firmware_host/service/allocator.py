"""Has the C library give large blocks back to the system."""

from contextlib import suppress

_M_MMAP_THRESHOLD, LARGE = -3, 128 * 1024


def give_back_large_blocks() -> None:
    """Once glibc has freed a block of 5 MB, it keeps all up to that size, in a pool a thread.

    Naming its usual limit stops it from raising that. With another C library this does nothing.
    """
    with suppress(ImportError, OSError, AttributeError):
        import ctypes

        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, LARGE)
