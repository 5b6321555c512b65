"""Flags that several commands share are declared once, on the function that uses them."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Command = TypeVar("Command", bound=Callable[..., object])
IRREGULAR = {"n": "-n", "kind": "--as", "options": "--option", "seen_only": "--option seen_only"}


def flag_of(parameter: str) -> str:
    """The flag that sets one of the library's parameters."""
    return IRREGULAR.get(parameter, "--" + parameter.replace("_", "-"))


def changed(function: Callable[..., object], flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that are not at the defaults which `function` gives them."""
    usual = inspect.signature(function).parameters
    return {name: value for name, value in flags.items() if value != usual[name].default}


def with_flags_of(shared: Callable[..., object]) -> Callable[[Command], Command]:
    """Show Typer the named parameters of `shared` in place of a command's last, `**flags`."""

    def decorate(command: Command) -> Command:
        *own, _ = inspect.signature(command).parameters.values()
        theirs = inspect.signature(shared).parameters.values()
        named = [flag for flag in (*own, *theirs) if flag.kind is not flag.POSITIONAL_ONLY]
        flags = [flag.replace(kind=flag.KEYWORD_ONLY) for flag in named]
        vars(command)["__signature__"] = inspect.Signature(flags)
        return command

    return decorate
