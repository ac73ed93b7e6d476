"""This module implements `kyusho cards`, which writes a session's cards to a PDF."""

from argparse import Namespace

from core.base.errors import InputError
from core.base.i18n import _
from core.base.languages import set_language
from core.cli.output import output_path
from core.report.cards import Cards
from core.report.export import Renderer
from core.report.model import Card
from core.storage.atomic import write_export
from core.storage.session_file import read_session


def write_cards(arguments: Namespace, as_pdf: Renderer) -> None:
    set_language(arguments.lang)
    history, output = read_session(arguments.file), output_path(arguments.output, ".pdf", arguments.file)
    if output.suffix.lower() != ".pdf":
        raise InputError(_("Cards are written as a PDF, so “{path}” must end in .pdf.").format(path=output))
    report = Cards(history, players=not arguments.gm).report(arguments.lang)
    if not isinstance(report.blocks[0], Card):
        raise InputError(_("The party has nobody in it, so there is no card to make."))
    write_export(output, as_pdf(report, arguments.paper))
