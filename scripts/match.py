#!/usr/bin/env python3
"""Plays standard shogi between two USI engines, and prints the first one's score.

cshogi (pip install cshogi) is the referee, so neither engine judges its own games. A game ends only by the rules, by
resignation or at the move limit. Each opening is played twice, with the colours swapped.
"""

import argparse
import math
import random
import re
import shlex
import statistics
import subprocess
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import cshogi

SAISHO = Path(__file__).resolve().parent.parent / "target/release/saisho"
GPSUSI = "/usr/games/gpsusi -N 1"
GPSUSI_OPTIONS = ["LimitDepth=4", "BookDepth=0"]
# It aborts on `movetime`.
GPSUSI_GO = "btime 0 wtime 0 byoyomi 100"
MOST_PLIES = 320
REPETITIONS = 4
# The first moves of common openings. Each game adds a quiet move for each side, chosen at random.
OPENINGS = [
    "7g7f 8c8d 6i7h 3c3d 7i6h 7a6b",
    "2g2f 8c8d 2f2e 8d8e 6i7h 4a3b",
    "7g7f 3c3d 6g6f 8c8d 2h6h 7a6b",
    "7g7f 3c3d 2g2f 4c4d 3i4h 8b4b",
    "7g7f 3c3d 2g2f 5c5d 2f2e 8b5b",
    "7g7f 8c8d 5g5f 8d8e 8h7g 5c5d",
    "7g7f 3c3d 7f7e 5a4b 6g6f 7a6b",
    "7g7f 3c3d 2g2f 8c8d 6i7h 4a3b",
    "7g7f 3c3d 8h2b+ 3a2b 7i8h 2b3c",
    "7g7f 3c3d 6g6f 8b3b 8h7g 5a6b",
]


class Engine:
    """A running USI engine, and how long and how fast it has thought."""

    def __init__(self, command: str, options: list[str], go: str) -> None:
        self.process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.go = go
        self.seconds: list[float] = []
        self.speeds: list[int] = []
        self.speed: int | None = None
        self.ask("usi", "usiok")
        for option in options:
            name, _, value = option.partition("=")
            self.tell(f"setoption name {name} value {value}")

    def tell(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, answer: str) -> list[str]:
        self.tell(line)
        for reply in self.process.stdout or []:
            if reply.startswith(answer):
                return reply.split()
            if reply.startswith(("info string", "No such option")):
                print(reply, end="")
            elif speed := re.search(r" nps (\d+)", reply):
                self.speed = int(speed[1])
        raise SystemExit(f"{self.process.args} ended before it said {answer}")

    def new_game(self) -> None:
        self.tell("usinewgame")
        self.ask("isready", "readyok")

    def move(self, moves: list[str]) -> str:
        self.tell(f"position startpos moves {' '.join(moves)}")
        started, self.speed = time.monotonic(), None
        move = self.ask(f"go {self.go}", "bestmove")[1]
        self.seconds.append(time.monotonic() - started)
        if self.speed is not None:
            self.speeds.append(self.speed)
        return move

    def close(self) -> None:
        self.process.communicate("quit\n")

    def timing(self) -> str:
        text = f"{1000 * statistics.mean(self.seconds):.0f} ms a move, at most {1000 * max(self.seconds):.0f}"
        return f"{text}, a median of {statistics.median(self.speeds):,.0f} nodes a second" if self.speeds else text


def opening(number: int, seed: int) -> list[str]:
    """A common opening, and two moves on their movers' own three ranks or by an edge pawn."""
    chance = random.Random(f"{seed} {number}")
    board, moves = cshogi.Board(), OPENINGS[number % len(OPENINGS)].split()
    for move in moves:
        board.push_usi(move)
    for ranks, edge_pawns in (("ghi", ("1g1f", "9g9f")), ("abc", ("1c1d", "9c9d"))):
        legal = sorted(cshogi.move_to_usi(move) for move in board.legal_moves)
        quiet = [move for move in legal if move in edge_pawns or (move[3] in ranks and "*" not in move)]
        moves.append(chance.choice(quiet))
        board.push_usi(moves[-1])
    return moves


def play(players: list[Engine], moves: list[str]) -> tuple[float, str]:
    """Black's points, and why the game ended. It adds the moves to `moves`."""
    board = cshogi.Board()
    for move in moves:
        board.push_usi(move)
    for player in players:
        player.new_game()
    positions: list[str] = []
    checks: list[bool] = []
    while True:
        win, loss = (1.0, 0.0) if board.turn == cshogi.BLACK else (0.0, 1.0)
        legal = {cshogi.move_to_usi(move) for move in board.legal_moves}
        if not legal:
            return loss, "mate"
        positions.append(board.sfen().rsplit(" ", 1)[0])
        checks.append(board.is_check())
        if positions.count(positions[-1]) == REPETITIONS:
            cycle = checks[positions.index(positions[-1]) + 1 :]
            was_checked, gave_check = all(cycle[-1::-2]), all(cycle[-2::-2])
            if was_checked == gave_check:
                return 0.5, "repetition"
            return (win if was_checked else loss), "perpetual check"
        if len(moves) >= MOST_PLIES:
            return 0.5, "move limit"
        move = players[board.turn].move(moves)
        if move == "win" and board.is_nyugyoku():
            return win, "impasse"
        if move not in legal:
            return loss, "resignation" if move == "resign" else f"illegal move {move}"
        board.push_usi(move)
        moves.append(move)


def summary(points: list[float]) -> str:
    tally = Counter(points)
    text = f"{sum(points):g} of {len(points)}: {tally[1]} won, {tally[0.5]} drawn, {tally[0]} lost"
    share = statistics.mean(points)
    margin = 1.96 * statistics.pstdev(points) / math.sqrt(len(points))
    if 0 < share - margin and share + margin < 1:
        low, middle, high = (400 * math.log10(p / (1 - p)) for p in (share - margin, share, share + margin))
        text += f"; Elo {middle:+.0f} (95%: {low:+.0f} to {high:+.0f})"
    return text


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default=f"{shlex.quote(str(SAISHO))} usi", help="default: the release build")
    parser.add_argument("--opponent", help=f"default: {GPSUSI}, with {' and '.join(GPSUSI_OPTIONS)}")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE", help="for the engine")
    parser.add_argument("--opponent-option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--go", default="movetime 100", help="each move's limit; default: %(default)s")
    parser.add_argument("--opponent-go", help=f"default: the same, or for the default opponent {GPSUSI_GO}")
    parser.add_argument("--games", type=int, default=100, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="chooses the openings; default: %(default)s")
    parser.add_argument("--moves", action="store_true", help="print each game's moves")
    chosen = parser.parse_args()
    if chosen.games < 1:
        parser.error("--games must be at least 1")
    if chosen.opponent is None:
        chosen.opponent, chosen.opponent_option = GPSUSI, GPSUSI_OPTIONS + chosen.opponent_option
        chosen.opponent_go = chosen.opponent_go or GPSUSI_GO
    return chosen


def main() -> None:
    chosen = arguments()
    points: list[float] = []
    with (
        closing(Engine(chosen.engine, chosen.option, chosen.go)) as engine,
        closing(Engine(chosen.opponent, chosen.opponent_option, chosen.opponent_go or chosen.go)) as opponent,
    ):
        for game in range(chosen.games):
            is_black, moves = game % 2 == 0, opening(game // 2, chosen.seed)
            for_black, reason = play([engine, opponent] if is_black else [opponent, engine], moves)
            points.append(for_black if is_black else 1 - for_black)
            result = f"{points[-1]:g} as {'Black' if is_black else 'White'}, {reason} after {len(moves)} plies"
            print(f"game {game + 1}: {result}; total {sum(points):g}", *(moves if chosen.moves else []), flush=True)
        print(f"{summary(points)}\nengine: {engine.timing()}; opponent: {opponent.timing()}")


if __name__ == "__main__":
    try:
        main()
    except FileNotFoundError as error:
        raise SystemExit(f"there is no engine at {error.filename}") from None
