import sys
from argparse import Namespace

from parlor.counter.check import check
from parlor.counter.desk import Counter
from parlor.counter.house_rules import rule_finder
from parlor.counter.station import data_folder
from parlor.counter.transfer import BadGames, export_games, import_games
from parlor.exchange.records import read_games
from parlor.sample.fill import fill_with_sample
from parlor.text import t
from ui.commands.terminal import printable, show_progress


def import_file(args: Namespace) -> None:
    with Counter(data_folder()) as counter:
        find = rule_finder(counter)
        try:
            done = import_games(counter, lambda: read_games(args.file, find), show_progress)
        except BadGames as bad:
            for refused in bad.refused:
                print(printable(str(refused)), file=sys.stderr)
            raise
    print(t("import.done", new=done.new, known=done.known))


def export(args: Namespace) -> None:
    with Counter(data_folder()) as counter:
        print(t("cli.exported", n=export_games(counter, args.output, show_progress)))


def sample(args: Namespace) -> None:
    fill_with_sample(data_folder(), args.days, args.until, args.seed, show_progress)
    print(t("sample.done", days=args.days, folder=data_folder()))


def check_books(_args: Namespace) -> int:
    with Counter(data_folder()) as counter:
        found = check(counter, show_progress)
    for problem in found:
        print(printable(problem))
    print(t("check.found", n=len(found)) if found else t("check.clean"))
    return 1 if found else 0
