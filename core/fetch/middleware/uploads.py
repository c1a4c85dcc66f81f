"""Middleware that reads the files of an upload into the request's body."""

from pathlib import Path

from pagepluck.core.errors import FetchError, translate_os_errors
from pagepluck.core.extract import Upload, encode_multipart
from pagepluck.core.fetch.middleware_interface import Handler, Middleware, Transfer
from pagepluck.core.fetch.response import LARGEST_PAGE, Response
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch, Request
from pagepluck.core.secrets import RecipeSecrets


class Uploads(Middleware):
    """Builds a multipart body at the last moment, so that a run store holds no file."""

    def __init__(self, fetch: Fetch, secrets: RecipeSecrets) -> None:
        self._fetch = fetch
        self._secrets = secrets

    def process(self, send: Handler, request: Request, transfer: Transfer) -> Response:
        return send(self._with_files(request) if request.upload else request, transfer)

    def _with_files(self, request: Request) -> Request:
        form = self._fetch.send
        assert form is not None
        fields = form.fields_for(request.keyword)
        files = [_read(pair.name, Path(self._secrets.value(request.url, pair.value))) for pair in form.files]
        body, kind = encode_multipart(fields, self._fetch.request_encoding or "utf-8", files)
        return request.but(body=body, content_type=kind, upload=False)


def _read(field: str, path: Path) -> Upload:
    with translate_os_errors(FetchError, tr('The file for "{}" cannot be read: {}. Choose it again.'), field):
        if path.stat().st_size > LARGEST_PAGE or not path.is_file():
            raise FetchError(
                tr('The upload "{}" is not a file of at most {} MB. Choose another.').format(
                    field, LARGEST_PAGE >> 20
                )
            )
        return field, path.name, path.read_bytes()
