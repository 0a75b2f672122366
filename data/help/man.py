"""Fills in a man page's template."""
import re
import textwrap


def roff(text):
    text = text.replace("\\", r"\e").replace("…", "...").replace("’", "'")
    text = re.sub(r"(?<!\w)-+", lambda dashes: r"\-" * len(dashes[0]), text)
    return "".join(letter if letter.isascii() else f"\\[u{ord(letter):04X}]" for letter in text)


def sentence(text):
    lines = textwrap.wrap(roff(text if text.endswith("…") else text + "."), 76, break_on_hyphens=False)
    return "\n".join(r"\&" + line if line.startswith((".", "'")) else line for line in lines)


def bold(word):
    return r"\fB" + word.replace("-", r"\-") + r"\fR"


def describe(options):
    for option in options:
        yield ".TP"
        yield ", ".join(map(bold, option.spellings)) + (rf"=\fI{roff(option.value)}\fR" if option.value else "")
        yield sentence(option.help)


def page(program, template, version, date):
    shared = [option for first in program.commands[:1] for option in first.options
              if all(option in command.options for command in program.commands)]
    synopsis, commands = [], []
    for command in program.commands:
        synopsis += [f"{bold(program.name)} {bold(command.name)} {roff(command.arguments)} [OPTION...]", ".br"]
        commands += [f".SS {roff(command.name)}", sentence(command.summary),
                     *describe(option for option in command.options if option not in shared)]
    parts = {"VERSION": [version], "DATE": [date], "SYNOPSIS": synopsis, "COMMANDS": commands,
             "OPTIONS": describe(shared if program.commands else program.options)}
    return re.sub(r"@([A-Z]+)@", lambda name: "\n".join(parts[name[1]]), template)
