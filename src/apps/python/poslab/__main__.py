"""The `poslab` command. The core reads the flags and prints, as in the native program."""

import os
import signal
import sys

from . import _runtime
from ._files import Files


def main() -> int:
    # Ctrl-C and a closed pipe end it at once, and silently.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    _, status = _runtime.call([b"command_line", b"", *map(os.fsencode, sys.argv[1:])], Files(), lambda *_: None)
    return int(status)


if __name__ == "__main__":
    sys.exit(main())
