"""`webgenre serve`"""

from pathlib import Path
from typing import Annotated

import typer

from webgenre.commands.options import Lexicons, Model, Ontologies, Vocabularies, chosen_vocabulary
from webgenre.errors import require_extra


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
    from webgenre.workbench.app import application
    from webgenre.workbench.desk import Desk, Setup
    from webgenre.workbench.gate import Gate
    from webgenre.workbench.serving import Address, server_of

    options = Settings(ontologies or (), model=model, vocabulary=chosen_vocabulary(vocabularies, lexicons))
    gate, address = Gate(users), Address(host, port, aliases or ())
    address.check(gate)
    with address.listen() as listener, Desk(Setup(corpus, options, rules)) as desk:
        typer.echo(f"The workbench is at {address.url(listener)}" + (f"#token={gate.token}" if gate.token else ""))
        if not address.is_loopback:
            typer.echo("Passwords and pages travel unencrypted, unless a proxy with TLS stands in front.", err=True)
        typer.echo("Ctrl+C stops it.", err=True)
        server_of(application(desk, gate, address.names)).run([listener])
