"""A page for a C header: each declaration, under the comment that stands before it."""

import html
import re
import textwrap

PIECE = re.compile(
    r"^/\*(?P<comment>.*?)\*/$|^(?P<code>(?:\w+_API|typedef|enum)\b(?:/\*.*?\*/|\{.*?\}|[^;{])*;[^\n]*)|^$",
    re.DOTALL | re.MULTILINE,
)


def name_of(declaration: str) -> str:
    bare = re.sub(r"/\*.*?\*/", "", declaration, flags=re.DOTALL)
    for pattern in (r"\(\*(\w+)\)\(", r"(\w+)\(", r"(\w+)(?:, \*\w+)?;\s*$", r"\{\s*(\w+)"):
        if found := re.search(pattern, bare):
            return found[1]
    raise ValueError(f"no name in {declaration}")


def rewrapped(declaration: str) -> str:
    """A function loses its export mark, and breaks between arguments to fit the page."""
    if not re.match(r"\w+_API ", declaration):
        return declaration
    arguments = " ".join(declaration.split()[1:]).split(", ")
    unbreakable = ", ".join(argument.replace(" ", "~") for argument in arguments)
    return textwrap.fill(unbreakable, 100, subsequent_indent="    ", break_long_words=False).replace("~", " ")


def prose(comment: str) -> str:
    """Indented lines are a table or a formula, and keep their shape."""
    lines = [re.sub(r"^ \* ?", "", line) for line in comment.strip().splitlines()]
    blocks = re.split(r"((?:^  .*\n?)+)", "\n".join(lines), flags=re.MULTILINE)
    return "\n\n".join(
        f"```text\n{textwrap.dedent(block).rstrip()}\n```"
        if place % 2
        else "`".join(
            part if k % 2 else html.escape(part, quote=False).replace("*", r"\*")
            for k, part in enumerate(block.split("`"))
        )
        for place, block in enumerate(blocks)
    )


def page(name: str, header: str) -> str:
    parts = [f"# `{name}`"]
    comment, level = "", "##"
    declarations: list[str] = []

    def end_group() -> None:
        if declarations:
            parts.append(f"{level} " + ", ".join(f"`{name_of(code)}`" for code in declarations))
            parts.append("```c\n" + "\n".join(map(rewrapped, declarations)) + "\n```")
            declarations.clear()
        parts.append(prose(comment))

    for piece in PIECE.finditer(header):
        if piece["code"] and comment:
            declarations.append(piece["code"])
            continue
        end_group()
        comment = piece["comment"] or ""
        if section := re.match(r" ---- (.*?) ----(.*)", comment, re.DOTALL):
            parts.append(f"## {section[1]}")
            comment, level = section[2], "###"
        if piece["code"]:
            declarations.append(piece["code"])
    end_group()
    return "\n\n".join(filter(None, parts)) + "\n"
