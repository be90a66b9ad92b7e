#!/usr/bin/env python3
"""Plays random tournaments in the console, and compares their standings with those of gacrux.

gacrux is a checker of FIDE's tie-break rules: pip install gacrux==1.11.65
Usage: scripts/check-tie-breaks.py SAISHO [TOURNAMENTS]
"""

import csv
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Game = tuple[int, str, str | None, str]
"""A round, the player who moved first, the other one, and the first one's result in TRF."""

OTHER_SIDES_RESULT: dict[str, str] = {"1": "0", "0": "1", "=": "=", "+": "-", "-": "+"}


class Console:
    def __init__(self, binary: str, folder: str) -> None:
        command = [str(Path(binary).resolve()), "console", "--json", "--pictures", folder]
        settings = {"COMMANDS_PER_MINUTE": "100000"}
        self.process = subprocess.Popen(
            command, cwd=folder, env=settings, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def say(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self.process.stdin, flush=True)

    def export(self, file_format: str) -> str:
        self.say(f"p0: /tournament export format:{file_format}")
        messages = map(json.loads, self.process.stdout or [])
        return Path(next(message["file"] for message in messages if "file" in message)).read_text()


def play(console: Console, chance: random.Random, is_swiss: bool, players: int) -> list[Game]:
    console.say(f"p0: /tournament create shogi {'swiss' if is_swiss else 'round-robin'}")
    late = range(players - (chance.randint(0, 2) if is_swiss else 0), players)
    console.say(*(f"p{number}: /tournament join" for number in range(late.start)), "p0: /tournament start")
    results: dict[int, str] = {}
    while (state := json.loads(console.export("json")))["state"] == "running":
        open_games = [game for game in state["games"] if not game["over"]]
        if open_games and is_swiss:
            # Late entries, and some who have left coming back. The bot refuses the rest.
            console.say(*(f"p{n}: /tournament join" for n in range(players) if n in late or chance.random() < 0.3))
        for game in open_games:
            black, white, number = game["black"], game["white"], game["id"]
            result = results[number] = chance.choice("111000==+-")
            loser = white if result in "1+" else black
            if result in "10=":
                console.say(f"{black}: /move 7g7f id:{number}", f"{white}: /move 3c3d id:{number}")
            if result == "=":
                console.say(f"{black}: /draw {number}", f"{white}: /draw {number}")
            elif is_swiss and chance.random() < 0.1:
                console.say(chance.choice([f"{loser}: /tournament leave", f"p0: /tournament remove {loser}"]))
            else:
                console.say(f"{loser}: /resign {number}")
    return [(it["round"], it["black"], it.get("white"), results.get(it.get("id"), "U")) for it in state["games"]]


def spread_over_rounds(games: list[Game], players: int) -> list[Game]:
    """A round robin here is one round, and TRF wants one game for each player in a round."""
    rounds = players - 1 + players % 2

    def round_of(one: str, other: str) -> int:
        low, high = sorted(int(name[1:]) for name in (one, other))
        return (2 * low if high == rounds else low + high) % rounds + 1

    return [(round_of(black, white or ""), black, white, result) for _, black, white, result in games]


def as_trf(games: list[Game], players: int) -> str:
    rounds = max(game[0] for game in games)
    cells = [["0000 - Z"] * rounds for _ in range(players)]
    for number, black, white, result in games:
        first = int(black[1:])
        if white is None:
            cells[first][number - 1] = "0000 - U"
        else:
            cells[first][number - 1] = f"{int(white[1:]) + 1:4} w {result}"
            cells[int(white[1:])][number - 1] = f"{first + 1:4} b {OTHER_SIDES_RESULT[result]}"
    lines = ["012 Check", "042 2027-01-01", f"XXR {rounds}"]
    for player, row in enumerate(cells):
        points = sum({"1": 1, "+": 1, "U": 1, "=": 0.5}.get(cell[-1], 0) for cell in row)
        lines.append(f"001 {player + 1:4}      {f'p{player}':33} {'':32}{points:4.1f} {player + 1:4}  " + "  ".join(row))
    return "\n".join(lines) + "\n"


def standings_by_gacrux(trf: str, is_swiss: bool, folder: str) -> dict[str, list[float]]:
    file = Path(folder, "tournament.trf")
    file.write_text(trf)
    rules = ["-s", "-t", "PTS", "BH", "SB"] if is_swiss else ["-p", "-t", "PTS", "SB", "DE/P"]
    command = [sys.executable, "-m", "gacrux.tiebreakchecker", "-i", str(file), *rules]
    answer: Json = json.loads(subprocess.run(command, check=True, capture_output=True, text=True).stdout)
    return {
        f"p{it['cid'] - 1}": [it["rank"], *map(float, it["tiebreakScore"][: 3 if is_swiss else 2])]
        for it in answer["tiebreakResult"]["competitors"]
    }


def main() -> None:
    tournaments, compared, differing = int(sys.argv[2]) if len(sys.argv) > 2 else 40, 0, 0
    for seed in range(tournaments):
        chance, is_swiss = random.Random(seed), seed % 2 == 0
        players = chance.randint(6, 17) if is_swiss else chance.randint(3, 7)
        with tempfile.TemporaryDirectory() as folder:
            console = Console(sys.argv[1], folder)
            games = play(console, chance, is_swiss, players)
            rows = list(csv.DictReader(console.export("csv").splitlines()))
            console.process.communicate()
            trf = as_trf(games if is_swiss else spread_over_rounds(games, players), players)
            theirs = standings_by_gacrux(trf, is_swiss, folder)
        for row in rows:
            ours = [float(row[column]) for column in ("place", "points", "buchholz", "sonneborn_berger") if row[column]]
            compared += 1
            if ours != theirs[row["player"]]:
                differing += 1
                print(f"seed {seed}, {row['player']} ({row['results']}): {ours}, gacrux {theirs[row['player']]}")
    print(f"{tournaments} tournaments, {compared} players, {differing} differ")
    sys.exit(1 if differing else 0)


if __name__ == "__main__":
    main()
