"""Checks the rules of docs/architecture.md that a program can: the order of includes, folder sizes and vendors' names."""

import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

MOST_FILES = 35
VENDORS_HEADER = re.compile(r"#include <(cuda|cub/|cusparse|nvtx|hip/|roc)")


def layers() -> list[str]:
    """The folders in the order of the page's table."""
    return re.findall(r"^\| `(\w+)/` \|", Path("docs/architecture.md").read_text(), re.MULTILINE)


def faults(files: list[Path]) -> Iterator[str]:
    for folder, count in Counter(file.parent for file in files).items():
        if count > MOST_FILES and "inputs" not in folder.parts:
            yield f"{folder} holds {count} files; split it by subject"
    order = layers()
    for file in files:
        if file.suffix not in (".c", ".h", ".cpp", ".hpp", ".cu", ".hip"):
            continue
        if file.parts[0] not in order:
            yield f"{file} is in a folder that docs/architecture.md does not list"
            continue
        text, place = file.read_text(), order.index(file.parts[0])
        for other in re.findall(r'#include "(\w+)/', text):
            if other in order[place + 1 :]:
                yield f"{file} includes {other}/, which stands below it in docs/architecture.md"
        if VENDORS_HEADER.search(text) and file.parts[0] != "device" and place <= order.index("api"):
            yield f"{file} includes a vendor's header, which in the library only device/ may"


if __name__ == "__main__":
    listed = subprocess.check_output(["git", "ls-files", "--cached", "--others", "--exclude-standard"], text=True)
    sys.exit("\n".join(faults([Path(name) for name in listed.splitlines()])) or None)
