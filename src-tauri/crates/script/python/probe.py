"""Says where this interpreter and its packages live, or nothing if it lacks pandas."""

import sys

# The current folder comes first on the path, and may hold anybody's files.
sys.path = [folder for folder in sys.path if folder]


def describe() -> None:
    import json
    import os
    from importlib.util import find_spec

    specs = [find_spec(name) for name in ("pandas", "numpy")]
    origins = [spec.origin for spec in specs if spec and spec.origin]
    if len(origins) < len(specs) or sys.version_info[:2] < (3, 9):
        return
    homes = {os.path.dirname(os.path.dirname(origin)) for origin in origins}
    # Other entries of the path may be a person's own projects, which a script has no business reading.
    packages = [
        folder
        for folder in sys.path
        if os.path.isdir(folder) and (folder in homes or os.path.basename(folder).endswith("-packages"))
    ]
    prefixes = sorted({sys.base_prefix, sys.base_exec_prefix})
    description = {
        "version": sys.version.split()[0],
        "program": os.path.realpath(getattr(sys, "_base_executable", sys.executable)),
        "libraries": [os.path.realpath(os.path.join(prefix, name)) for prefix in prefixes for name in ("lib", "lib64")],
        "packages": [os.path.realpath(folder) for folder in packages],
    }
    print(json.dumps(description))


describe()
