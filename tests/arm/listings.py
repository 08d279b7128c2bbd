"""Wraps ARM source in the BASIC that assembles it."""


def assembled(source, then, before=""):
    """The code is at `code`, with 4K to spare."""
    return f"{before}\nDIM code 4095:FOR pass=0 TO 2 STEP 2:P%=code\n[OPT pass\n{source}\n]:NEXT\n{then}"
