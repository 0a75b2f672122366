"""Completion for zsh."""
import re
from shlex import quote

WITH_COMMANDS = """\
if (( CURRENT == 2 )); then
  local -a names=(
    {names}
  )
  _describe command names
  return
fi

shift words
(( CURRENT-- ))
case $words[1] in
{cases}
esac
"""


def escape(text):
    return re.sub(r"[][:\\]", r"\\\g<0>", text)


def specs(option):
    action = "_files" if option.takes_file else f"({' '.join(option.choices)})" if option.choices else " "
    for spelling in option.spellings:
        joint = "" if not option.value else "=" if spelling == option.long else "+"
        value = f":{escape(option.value)}:{action}" if option.value else ""
        yield quote(f"{'*' * option.repeats}{spelling}{joint}[{escape(option.help)}]{value}")


def arguments(options):
    return " \\\n    ".join(["_arguments", *(spec for option in options for spec in specs(option)), "'*:file:_files'"])


def script(program):
    head = f"#compdef {program.name}\n# Made from its --help.\n\n"
    if not program.commands:
        return head + arguments(program.options) + "\n"
    names = [f"{command.name}:{command.summary}" for command in program.commands]
    names += [f"{option.long}:{option.help}" for option in program.options]
    cases = [f"{command.name})\n  {arguments(command.options)}\n  ;;" for command in program.commands]
    return head + WITH_COMMANDS.format(names="\n    ".join(map(quote, names)), cases="\n".join(cases))
