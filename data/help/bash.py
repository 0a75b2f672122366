"""Completion for bash, which needs nothing of the bash-completion package but to be loaded by it."""

SCRIPT = """\
# Completion for {name}, made from its --help.
{function}() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} command= words=
{find_command}    # The = of --option=value is a word of its own.
    if [[ $word == = ]]; then
        word=
    elif [[ $before == = ]]; then
        before=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case $command:$before:$word in
{cases}
    *) compopt -o default ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -F {function} {name}
"""
FIND_COMMAND = "    ((COMP_CWORD == 1)) || command=${COMP_WORDS[1]}\n"


def cases(command, options):
    for option in options:
        if option.value:
            action = "compopt -o default" if option.takes_file else f"words='{' '.join(option.choices)}'"
            yield " | ".join(f"{command}:{spelling}:*" for spelling in option.spellings) + f") {action} ;;"
    yield f"{command}:*:-*) words='{' '.join(option.long for option in options)}' ;;"


def script(program):
    lines = list(cases("", program.options))
    for command in program.commands:
        lines += cases(command.name, command.options)
    if program.commands:
        lines.append(f":*) words='{' '.join(command.name for command in program.commands)}' ;;")
    return SCRIPT.format(name=program.name, function="_" + program.name.replace("-", "_"),
                         find_command=FIND_COMMAND if program.commands else "",
                         cases="\n".join("    " + line for line in lines))
