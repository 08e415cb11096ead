"""The `skua` command."""

import os
import sys

from skua import _BUILT


def main() -> None:
    os.execv(_BUILT / "bin" / "skua", ["skua", *sys.argv[1:]])


if __name__ == "__main__":
    main()
