"""Reads a program's commands and options from what it prints for --help."""
import os
import re
import subprocess
from dataclasses import dataclass

COMMAND = re.compile(r"^  ([a-z-]+) (.+)\n {6}(.+)$", re.MULTILINE)
OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:=(\S+))? +(.+)$", re.MULTILINE)

# The options whose value is one of a few words. Each must be in the option's help.
CHOICES = {
    "--format": ("png", "apng", "sheet"),
    "--resample": ("smooth", "pixels"),
    "--view": ("orbit", "front", "side", "top", "camera"),
    "--background": ("white", "transparent"),
}

# GLib's own, for D-Bus services.
NOT_FOR_USERS = ("--gapplication-service", "--help-gapplication")


@dataclass
class Option:
    short: str
    long: str
    value: str  # its name in the help; empty for a switch
    help: str

    @property
    def spellings(self):
        return [self.short, self.long] if self.short else [self.long]

    @property
    def takes_file(self):
        return self.value == "OUTPUT"

    @property
    def repeats(self):
        return "may be repeated" in self.help

    @property
    def choices(self):
        words = CHOICES.get(self.long, ())
        if not all(word in self.help for word in words):
            raise ValueError(f"the help for {self.long} no longer names all of {words}")
        return words


@dataclass
class Command:
    name: str
    arguments: str
    summary: str
    options: list


@dataclass
class Program:
    name: str
    options: list  # if it has commands, those that stand in place of one
    commands: list


def ask(*command):
    env = {**os.environ, "LC_ALL": "C.UTF-8", "LANGUAGE": "C"}
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def read_options(*command):
    """Those that print help come last."""
    options = [Option(*found) for found in OPTION.findall(ask(*command, "--help-all"))]
    return sorted((option for option in options if option.long not in NOT_FOR_USERS),
                  key=lambda option: option.long.startswith("--help"))


def read_program(path):
    commands = [Command(*found, read_options(path, found[0])) for found in COMMAND.findall(ask(path, "--help"))]
    if not commands:
        return Program(path.name, read_options(path), [])
    return Program(path.name, [Option("", "--version", "", "Print the version"),
                               Option("-h", "--help", "", "List the commands")], commands)
