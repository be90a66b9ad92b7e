//! The scene as monospace text. It has no kanji, whose width terminals disagree on.

use saisho_rules::cube::Direction;

use super::scene::{Face, Player, Scene};
use crate::art::Icon;
use crate::words::{self, Message};

/// From one border of a face to the next, in characters.
const CELL_WIDTH: usize = 12;
const CELL_HEIGHT: usize = 4;
const DROPS_IN_A_ROW: usize = 5;

/// The net's lines, with the top face's in bold.
const NET: &str = "            ┌───────────┐
            │           │
            │           │
            │           │
┌───────────╆━━━━━━━━━━━╅───────────┬───────────┐
│           ┃           ┃           │           │
│           ┃           ┃           │           │
│           ┃           ┃           │           │
└───────────╄━━━━━━━━━━━╃───────────┴───────────┘
            │           │
            │           │
            │           │
            └───────────┘";

const LONE_FACE: &str = "┌───────────┐
│           │
│           │
│           │
└───────────┘";

/// Characters that can be written over.
#[derive(Default)]
struct Grid(Vec<Vec<char>>);

impl Grid {
    fn write(&mut self, (left, top): (usize, usize), text: &str) {
        for (y, line) in (top..).zip(text.lines()) {
            self.0.resize(self.0.len().max(y + 1), Vec::new());
            let row = &mut self.0[y];
            for (x, character) in (left..).zip(line.chars()) {
                row.resize(row.len().max(x + 1), ' ');
                row[x] = character;
            }
        }
    }

    /// Fills in a face whose top left corner is at this point.
    fn face(&mut self, (x, y): (usize, usize), face: Face) {
        self.write((x + 1, y + 1), &face.number.to_string());
        self.write((x + 6, y + 2), arrow(face.look));
        let flames = [(5, 1), (9, 2), (5, 3), (1, 2)];
        for (edge, (across, down)) in Direction::ALL.into_iter().zip(flames) {
            if face.weapon.points(face.look, edge) {
                self.write((x + across, y + down), "***");
            }
        }
    }

    fn lines(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(String::from_iter)
    }
}

pub fn diagram(scene: &Scene) -> String {
    let mut lines = vec![format!("{} · {}", scene.headline, scene.move_number)];
    lines.extend(scene.last_move.iter().map(|(icon, text)| match icon {
        Icon::Roll(way) => format!("{text} ({})", arrow(*way)),
        _ => text.clone(),
    }));
    lines.extend([String::new(), player(&scene.far)]);
    lines.extend(net(scene).lines());
    lines.extend([player(&scene.near), String::new()]);
    if !scene.drops.is_empty() {
        lines.push(Message::DiagramDrops.text());
        lines.extend(drops(scene).lines());
    }
    lines.extend(scene.rolls.iter().map(|roll| {
        let face = scene.net.beside(roll.way.opposite()).number.to_string();
        Message::DiagramRoll.with(&[("move", &roll.name), ("arrow", arrow(roll.way)), ("face", &face)])
    }));
    lines.extend(scene.may_rotate.then(|| Message::DiagramRotate.text()));
    lines.push(Message::DiagramLegend.text());
    lines.join("\n")
}

fn arrow(direction: Direction) -> &'static str {
    ["↑", "→", "↓", "←"][direction as usize]
}

fn player(player: &Player) -> String {
    let checks = player.checks_given.to_string();
    let line = Message::DiagramPlayer.with(&[("side", &words::side(player.side)), ("checks", &checks)]);
    match player.badge {
        Some(badge) => format!("{line} · {}", badge.text()),
        None => line,
    }
}

fn net(scene: &Scene) -> Grid {
    let mut grid = Grid::default();
    if scene.dropped {
        grid.write((0, 0), NET);
        grid.write((CELL_WIDTH + 4, CELL_HEIGHT), &format!(" {} ", Message::Top.text()));
        grid.write((3 * CELL_WIDTH + 2, 2 * CELL_HEIGHT + 1), &Message::Underside.text());
    } else {
        grid.write((0, 0), &NET.replace('━', "─").replace('┃', "│").replace(['╆', '╅', '╄', '╃'], "┼"));
        grid.write((2 * CELL_WIDTH + 3, 2), &Message::WholeCube.text());
    }
    for ((column, row), face) in scene.net.cells() {
        grid.face((column as usize * CELL_WIDTH, row as usize * CELL_HEIGHT), face);
    }
    grid
}

fn drops(scene: &Scene) -> Grid {
    let mut grid = Grid::default();
    for (index, (name, face)) in scene.drops.iter().enumerate() {
        let (x, y) = (index % DROPS_IN_A_ROW * (CELL_WIDTH + 2), index / DROPS_IN_A_ROW * (CELL_HEIGHT + 1));
        grid.write((x, y), LONE_FACE);
        grid.write((x + 4, y), &format!(" {name} "));
        grid.face((x, y), *face);
    }
    grid
}
