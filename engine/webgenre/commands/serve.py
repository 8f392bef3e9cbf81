"""`webgenre serve`, and `webgenre users` for its accounts."""

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.corpus.options import indexed
from webgenre.commands.options import Lexicons, Model, Ontologies, Vocabularies, chosen_vocabulary
from webgenre.commands.printing import print_table
from webgenre.errors import UsageError, require_extra

users = typer.Typer(no_args_is_help=True, help="Manage the accounts for `serve --users`.")


def serve(
    corpus: Annotated[Path | None, typer.Argument(metavar="[CORPUS]", help="The corpus to browse.")] = None,
    rules: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where the rule editor saves. It may be new. [default: the last --ontology]"),
    ] = None,
    ontologies: Ontologies = None,
    model: Model = None,
    vocabularies: Vocabularies = None,
    lexicons: Lexicons = None,
    users: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Sign in with accounts from `users add`, not with a token.")
    ] = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs --users.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help="0 is any. [default: 8421, or else any]")
    ] = None,
    aliases: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="Answer to this host name too. May be repeated."),
    ] = None,
) -> None:
    """Open the workbench in a browser: pages beside their XML, a rule editor, the corpus, and a JSON API."""
    for package in ("fastapi", "tinycss2", "uvicorn"):
        require_extra("serve", package)
    from webgenre.pipeline.settings import Settings
    from webgenre.workbench.app import Address, application, server_of
    from webgenre.workbench.auth import Authenticator
    from webgenre.workbench.state import Setup, Workbench

    settings = Settings(ontologies or (), model=model, vocabulary=chosen_vocabulary(vocabularies, lexicons))
    authenticator, address = Authenticator(users), Address(host, port, aliases or ())
    address.check(authenticator)
    if corpus:
        with indexed(corpus):  # so that the first search need not wait in silence
            pass
    with address.listen() as listener, Workbench(Setup(corpus, settings, rules)) as workbench:
        typer.echo(
            f"The workbench is at {address.url(listener)}"
            + (f"#token={authenticator.token}" if authenticator.token else "")
        )
        if not address.is_loopback:
            typer.echo("Passwords and pages travel unencrypted, unless a proxy with TLS stands in front.", err=True)
        typer.echo("Ctrl+C stops it.", err=True)
        server_of(application(workbench, authenticator, address.names)).run([listener])


class Role(StrEnum):
    READER = "reader"
    AUTHOR = "author"


File = Annotated[Path, typer.Argument(metavar="FILE", help="The file of accounts.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="The account. Case does not matter.")]

_ROLES = "An author runs and saves rules, which are code, and changes labels and samples."


@users.command()
def add(file: File, name: Name, role: Annotated[Role, typer.Option(help=_ROLES)] = Role.READER) -> None:
    """Add an account. The password is asked for, or read from a pipe."""
    from webgenre.workbench.accounts import Account, editing, hash_of, new_name

    name = new_name(name)
    account = Account(role.value, hash_of(_password()))
    with editing(file, create=True) as accounts:
        if accounts.setdefault(name, account) is not account:
            raise UsageError(f"{file} has an account '{name}' already. `users password` and `users role` change it.")
    typer.echo(f"Added the {role} {name}.")


@users.command("list")
def list_accounts(file: File) -> None:
    """List the accounts with their roles."""
    from webgenre.workbench.accounts import read_accounts

    print_table([("name", "role"), *((name, account.role) for name, account in read_accounts(file).items())])


@users.command()
def password(file: File, name: Name) -> None:
    """Set a new password, which signs the account out everywhere."""
    from webgenre.workbench.accounts import editing, hash_of, known_name, read_accounts

    known_name(name, read_accounts(file))
    hashed = hash_of(_password())
    with editing(file) as accounts:
        name = known_name(name, accounts)
        accounts[name] = replace(accounts[name], hash=hashed)
    typer.echo(f"Changed the password of {name}.")


@users.command()
def role(file: File, name: Name, role: Annotated[Role, typer.Argument(help=_ROLES)]) -> None:
    """Make an account a reader's or an author's."""
    from webgenre.workbench.accounts import editing, known_name

    with editing(file) as accounts:
        name = known_name(name, accounts)
        accounts[name] = replace(accounts[name], role=role.value)
    typer.echo(f"The role of {name} is {role}.")


@users.command()
def remove(file: File, name: Name) -> None:
    """Remove an account, which signs it out everywhere."""
    from webgenre.workbench.accounts import editing, known_name

    with editing(file) as accounts:
        name = known_name(name, accounts)
        del accounts[name]
    typer.echo(f"Removed {name}.")


def _password() -> str:
    """Never an option, which other users of the machine could read."""
    from webgenre.files import decode_typed

    if sys.stdin.isatty():
        return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    return decode_typed(sys.stdin.buffer.read()).partition("\n")[0].removesuffix("\r")
