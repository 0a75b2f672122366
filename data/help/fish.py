"""Completion for fish."""
from shlex import quote


def flags(option):
    yield f"-s {option.short[1:]} -l {option.long[2:]}" if option.short else f"-l {option.long[2:]}"
    if option.value:
        yield "-r -F" if option.takes_file else "-x"
    if option.choices:
        yield "-a " + quote(" ".join(option.choices))
    yield "-d " + quote(option.help)


def script(program):
    first = ["-n __fish_use_subcommand -f"] if program.commands else []
    lines = [[*first, *flags(option)] for option in program.options]
    for command in program.commands:
        lines.append([*first, "-a", command.name, "-d", quote(command.summary)])
        lines += [[f"-n '__fish_seen_subcommand_from {command.name}'", *flags(option)] for option in command.options]
    return f"# Completion for {program.name}, made from its --help.\n" + "".join(
        f"complete -c {program.name} {' '.join(line)}\n" for line in lines)
