"""This module implements `kyusho summary`, which prints or writes a session's summary or its campaign's page."""

import sys
from argparse import Namespace
from collections.abc import Mapping

from core.base.languages import set_language
from core.campaign.keeping import with_changes_taken_in
from core.campaign.page import CampaignPage
from core.cli.output import output_path
from core.report.build import build_report
from core.report.export import Renderer, export
from core.report.plain import as_plain_text
from core.storage.saved_evening import read_evening
from core.storage.session_file import read_session


def write_summary(arguments: Namespace, with_pictures: Mapping[str, Renderer]) -> None:
    set_language(arguments.lang)
    language, players, reveal = arguments.lang, arguments.players, arguments.reveal
    if arguments.campaign:
        tonight = with_changes_taken_in(read_evening(arguments.file))
        report = CampaignPage(tonight, language, players=players, reveal=reveal).report(language)
    else:
        history = read_session(arguments.file)
        report = build_report(history, language, players=players, with_log=arguments.log, reveal=reveal)
    if arguments.output:
        export(report, output_path(arguments.output, ".pdf", arguments.file), arguments.paper, with_pictures)
    else:
        sys.stdout.write(as_plain_text(report))
