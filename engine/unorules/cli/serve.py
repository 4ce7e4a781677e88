"""`uno serve`: the browser table."""

from __future__ import annotations

import errno
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import click


def _origin(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise click.BadParameter("it must look like https://cards.example.org, with no path.")


@click.command("serve")
@click.option(
    "--host", default="127.0.0.1", show_default=True, help="Where to listen. 0.0.0.0 lets others join."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8400, show_default=True, help="0 takes a free one."
)
@click.option(
    "--rules",
    "folders",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Offer the rulesets in this folder too. Repeatable.",
)
@click.option(
    "--data",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The database of tables.  [default: tables.db in your unorules settings folder]",
)
@click.option(
    "--url", metavar="URL", callback=_origin, help="The address of a proxy or tunnel that leads here."
)
def command(host: str, port: int, folders: tuple[Path, ...], data: Path | None, url: str | None) -> None:
    """Play in the browser, with friends or bots, and try out rules."""
    import segno

    from unorules.server import addresses, process
    from unorules.server.app import make_server
    from unorules.server.autoplay import Pace
    from unorules.server.limits import Limits
    from unorules.server.store import Store, StoreError

    try:
        listener = addresses.listen(host, port)
    except (OSError, UnicodeError) as error:
        taken = isinstance(error, OSError) and error.errno == errno.EADDRINUSE
        cause = "it is in use. Choose another with --port" if taken else error
        raise click.UsageError(f"Cannot listen on {host!r}, port {port}: {cause}.") from None
    data = data or Path(click.get_app_dir("unorules"), "tables.db")
    try:
        store = Store(data)
    except StoreError as error:
        listener.close()
        raise click.UsageError(f"{error} --data chooses another file.") from None

    address = addresses.describe(host, listener.getsockname(), url)
    click.echo(f"The table is at {address.local}")
    if address.shared:
        click.echo(f"Others can join at {address.shared}")
        with suppress(UnicodeEncodeError):
            segno.make_qr(address.shared).terminal(compact=True, border=2)
    else:
        click.echo("Only this computer can reach it. To let others join, add --host 0.0.0.0")
    click.echo(f"Tables are kept in {data}. Ctrl-C stops the server.")
    process.dedicate()
    with closing(store), suppress(KeyboardInterrupt):
        make_server(store, folders, address, Limits(), Pace()).run([listener])
