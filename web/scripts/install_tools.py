"""Usage: install_tools.py FOLDER PACKAGE...

Makes an environment of conda-forge's packages, on a machine that has no conda. Rattler is the conda project's own installer.
"""

import asyncio
import sys

import rattler


async def install(folder: str, packages: list[str]) -> None:
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, folder, show_progress=sys.stderr.isatty())


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], sys.argv[2:]))
