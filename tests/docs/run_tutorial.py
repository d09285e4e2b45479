"""run_tutorial.py PAGE does what a tutorial says, in an empty folder.

A block of code with a title is appended to the file of that name, and an `sh` block is run and must succeed.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

blocks = re.findall(
    r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', Path(sys.argv[1]).read_text(), re.DOTALL | re.MULTILINE
)
assert any(language == "sh" for language, _, _ in blocks), "the page has no command"
with tempfile.TemporaryDirectory() as folder:
    for language, name, code in blocks:
        if name:
            with open(Path(folder, name), "a") as file:
                file.write(code)
        elif language == "sh":
            subprocess.run(["bash", "-euxo", "pipefail", "-c", code], cwd=folder, check=True)
