"""This module implements `kyusho summary`, which prints a session's summary or writes it to a file."""

import sys
from argparse import Namespace
from collections.abc import Mapping

from core.base.languages import set_language
from core.report.build import build_report
from core.report.export import Renderer, export
from core.report.plain import as_plain_text
from core.storage.session_file import read_session


def write_summary(arguments: Namespace, with_pictures: Mapping[str, Renderer]) -> None:
    set_language(arguments.lang)
    history = read_session(arguments.file)
    report = build_report(history, arguments.lang, players=arguments.players, with_log=arguments.log)
    if arguments.output:
        export(report, arguments.output, arguments.paper, with_pictures)
    else:
        sys.stdout.write(as_plain_text(report))
