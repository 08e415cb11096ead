"""A policy is pickled as the JSON that it saves."""

import copyreg
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from skua._native import Policy


def load_policy(saved: bytes) -> Policy:
    with TemporaryDirectory() as folder:
        path = Path(folder, "policy.json")
        path.write_bytes(saved)
        return Policy.from_file(path)


def reduce_policy(policy: Policy) -> tuple[Callable[[bytes], Policy], tuple[bytes]]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "policy.json")
        policy.save(path)
        return load_policy, (path.read_bytes(),)


copyreg.pickle(Policy, reduce_policy)
