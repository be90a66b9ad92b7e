#!/usr/bin/env python3
"""Loads the KIF and CSA of sample games in cshogi (pip install cshogi), and compares them with plain-text records.

Each game is loaded as .kifu in UTF-8, as .kif in Shift_JIS and as .csa. cshogi's KIF parser skips board diagrams, so a
diagram is compared with the one that cshogi draws, and the parser is told the position separately.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import cshogi
from cshogi import CSA, KIF

WINNERS = {"black": cshogi.BLACK_WIN, "white": cshogi.WHITE_WIN, "draw": cshogi.DRAW}
LAST_WORDS = {
    "checkmate": "詰み",
    "no-move": "詰み",
    "resignation": "投了",
    "time": "切れ負け",
    "impasse": "入玉勝ち",
    "perpetual-check": "反則負け",
    "repetition": "千日手",
    "agreement": "持将棋",
    "move-limit": "持将棋",
    "aborted": "中断",
}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise ValueError(f"{what}: found {found!r}, wanted {wanted!r}")


def last_word(result: str, turn: int) -> str:
    """The word in place of the last move, which speaks of the player to move."""
    reason = result.split()[-1]
    if result.startswith(("black", "white")[turn]):
        return {"impasse": "入玉勝ち", "perpetual-check": "反則勝ち"}.get(reason, "中断")
    return LAST_WORDS[reason]


def read_plain(record: Path) -> tuple[dict[str, str], list[str]]:
    """The fields and the moves of a plain-text record."""
    lines = record.read_text("utf-8").splitlines()
    fields = dict(line.split(": ", 1) for line in lines if ": " in line)
    fields["Start"] = fields["Start"].replace("usual", cshogi.STARTING_SFEN)
    return fields, [line.split()[1] for line in lines if line[0].isdigit()]


def expect_start(found: str, wanted: str) -> None:
    """Neither format has a place for an SFEN's move number."""
    expect("start", cshogi.Board(found).sfen().split()[:3], cshogi.Board(wanted).sfen().split()[:3])


def check_csa(record: Path) -> None:
    fields, moves = read_plain(record)
    (game,) = CSA.Parser.parse_file(str(record.with_suffix(".csa")))
    expect("CSA names", game.names, [fields["Black"], fields["White"]])
    expect_start(game.sfen, fields["Start"])
    expect("CSA moves", [cshogi.move_to_usi(move) for move in game.moves], moves)
    expect("CSA times", game.times, list(range(len(moves))))


def check_kif(record: Path, suffix: str, encoding: str) -> str:
    """Checks one game in one encoding, and returns how it ended."""
    fields, moves = read_plain(record)
    text = record.with_suffix(".kifu").read_text("utf-8")

    board = cshogi.Board(fields["Start"])
    if "手合割：" not in text:
        expect("diagram", text[text.index("後手の持駒") : text.index("\n先手：")], KIF.board_to_bod(board))
        KIF.Parser.HANDYCAP_SFENS["diagram"] = fields["Start"]
        text = "手合割：diagram\n" + text
    file = record.with_name("loaded" + suffix)
    file.write_text(text, encoding, errors="replace")
    game = KIF.Parser.parse_file(str(file))

    names = [fields[side].encode(encoding, "replace").decode(encoding) for side in ("Black", "White")]
    expect("names", game.names, names)
    expect_start(game.sfen, fields["Start"])
    expect("times", game.times[: len(moves)], list(range(len(moves))))
    expect("moves", [cshogi.move_to_usi(move) for move in game.moves], moves)
    numbered = [line.split(maxsplit=1)[1] for line in text.partition("消費時間--\n")[2].splitlines() if line[0] == " "]
    previous = None
    for move, written in zip(game.moves, numbered):
        expect(f"legality of {written}", board.is_legal(move), True)
        short = re.sub(r" *\( ?\d+:.*", "", written).replace("成香", "杏").replace("成桂", "圭").replace("成銀", "全")
        expect("spelling", short, KIF.move_to_kif(move, previous))
        board.push(move)
        previous = move

    result = fields["Result"]
    expect("winner", game.win, WINNERS.get(result.split()[0]))
    expect("last word", numbered[len(moves) :], [] if result == "running" else [last_word(result, board.turn)])
    return result.split()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--example", help="the built `records` example (default: run it with cargo)")
    example = parser.parse_args().example
    command = [example] if example else ["cargo", "run", "-q", "-p", "saisho-rules", "--example", "records", "--"]
    endings: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*command, "kif", folder], check=True)
        for record in sorted(Path(folder).glob("*.txt")):
            try:
                check_csa(record)
                check_kif(record, ".kif", "cp932")
                endings[check_kif(record, ".kifu", "utf-8")] += 1
            except (ValueError, KIF.ParserException) as error:
                sys.exit(f"game {record.stem}: {error}")
    if missing := {*LAST_WORDS, "running"} - set(endings):
        sys.exit(f"no sample ends by {', '.join(sorted(missing))}")
    print(f"{endings.total()} games agree as KIF, in both encodings, and as CSA: {dict(endings.most_common())}")


if __name__ == "__main__":
    main()
