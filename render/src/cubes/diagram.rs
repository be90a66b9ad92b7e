//! The scene as monospace text. Its faces have no kanji, whose width terminals disagree on.

use saisho_rules::cube::Direction;

use super::card::Card;
use super::cube_view::{CubeView, Face, Net};
use super::scene::{Player, Scene};
use crate::Language;
use crate::art::{Facet, Figure, Icon};
use crate::locale;
use crate::words::Message;

/// From one border of a face to the next, in characters.
const CELL_WIDTH: usize = 12;
const CELL_HEIGHT: usize = 4;
const FACES_IN_A_ROW: usize = 5;
/// A placeholder for the second column of a wide character.
const SPILL: char = '\0';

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

/// A grid of characters, in which later text overwrites earlier text.
#[derive(Default)]
pub(super) struct Grid(Vec<Vec<char>>);

impl Grid {
    fn write(&mut self, (left, top): (usize, usize), text: &str) {
        for (y, line) in (top..).zip(text.lines()) {
            self.0.resize(self.0.len().max(y + 1), Vec::new());
            let row = &mut self.0[y];
            let cells =
                line.chars().flat_map(|first| [first].into_iter().chain(locale::is_wide(first).then_some(SPILL)));
            for (x, character) in (left..).zip(cells) {
                row.resize(row.len().max(x + 1), ' ');
                row[x] = character;
            }
        }
    }

    /// Fills in a face whose top left corner is at this point.
    fn face(&mut self, (x, y): (usize, usize), figure: Figure, face: Face) {
        self.write((x + 1, y + 1), &face.number.to_string());
        self.write((x + 6, y + 2), arrow(face.look));
        let weapon = if figure == Figure::Emperor { "***" } else { "+++" };
        let places = [(5, 1), (9, 2), (5, 3), (1, 2)];
        for (edge, (across, down)) in Direction::ALL.into_iter().zip(places) {
            if face.weapon.points(face.look, edge) {
                self.write((x + across, y + down), weapon);
            }
        }
    }

    pub(super) fn lines(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|row| row.into_iter().filter(|&cell| cell != SPILL).collect())
    }
}

pub(crate) fn diagram(scene: &Scene) -> String {
    let progress = if scene.is_race { &scene.moves_left } else { &scene.move_number };
    let mut lines =
        vec![if progress.is_empty() { scene.headline.clone() } else { format!("{} · {progress}", scene.headline) }];
    lines.extend(scene.last_move.iter().map(|(icon, text)| match icon {
        Icon::Roll(way) => format!("{text} ({})", arrow(*way)),
        _ => text.clone(),
    }));
    lines.extend([String::new(), player(&scene.far, scene)]);
    if scene.figure == Figure::Emperor {
        lines.extend(cube(scene.figure, &scene.near.cube, scene.language).lines());
    } else {
        lines.extend(both_cubes(scene));
    }
    lines.extend([player(&scene.near, scene), String::new()]);
    if scene.has_drops() {
        let label = |card: &Card| if card.is_marked_as_trap() { format!("{} !", card.name) } else { card.name.clone() };
        let drops = Vec::from_iter(scene.cards.iter().map(|card| (label(card), card.face)));
        let has_traps = scene.cards.iter().any(Card::is_marked_as_trap);
        lines.push(if has_traps { Message::DiagramDropsAndTraps } else { Message::DiagramDrops }.text(scene.language));
        lines.extend(labelled_faces(scene.figure, &drops, FACES_IN_A_ROW).lines());
    } else {
        lines.extend(scene.cards.iter().map(|card| in_words(card, scene)));
    }
    lines.extend(scene.fogged.then(|| Message::DiagramFog.text(scene.language)));
    lines.push(legend(scene));
    lines.join("\n")
}

pub(super) fn legend(scene: &Scene) -> String {
    match scene.figure {
        Figure::Emperor => Message::DiagramLegend.text(scene.language),
        Figure::Samurai => Message::DiagramBushiLegend.text(scene.language),
    }
}

pub(super) fn arrow(direction: Direction) -> &'static str {
    ["↑", "→", "↓", "←"][direction as usize]
}

fn player(player: &Player, scene: &Scene) -> String {
    let language = scene.language;
    let side = scene.names.of(player.side);
    let line = match player.checks_given {
        Some(checks) => Message::DiagramPlayer.with(language, &[("side", side), ("checks", &checks.to_string())]),
        None => Message::DiagramSide.with(language, &[("side", side)]),
    };
    match player.badge {
        Some(badge) => format!("{line} · {}", badge.text(language)),
        None => line,
    }
}

fn in_words(card: &Card, scene: &Scene) -> String {
    let number = card.face.number.to_string();
    let look = arrow(card.face.look);
    let line = Message::DiagramCard.with(scene.language, &[("move", &card.name), ("face", &number), ("look", look)]);
    match &card.effect {
        Some(effect) => format!("{line} · {}", effect.in_words(scene.names.of(scene.far.side), scene.language)),
        None => line,
    }
}

/// Each dropped cube under its owner's name. Before the first drop, the net that both cubes share.
fn both_cubes(scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    for owner in [&scene.far, &scene.near].into_iter().filter(|owner| owner.cube.top().is_some()) {
        lines.push(Message::OwnCube.with(scene.language, &[("side", scene.names.of(owner.side))]));
        lines.extend(cube(scene.figure, &owner.cube, scene.language).lines());
    }
    if lines.is_empty() {
        lines.extend(cube(scene.figure, &scene.near.cube, scene.language).lines());
    }
    lines
}

fn cube(figure: Figure, cube_view: &CubeView, language: Language) -> Grid {
    match cube_view {
        CubeView::Undropped(None) => Grid::default(),
        CubeView::Undropped(Some(whole)) => net(figure, whole, false, language),
        CubeView::Net(unfolded) => net(figure, unfolded, true, language),
        // Text cannot show perspective, so the three visible faces are drawn in a row.
        CubeView::Solid(solid) => labelled_faces(
            figure,
            &solid.facets().map(|(facet, face)| (facet_name(facet, language), face)),
            FACES_IN_A_ROW,
        ),
    }
}

pub(super) fn facet_name(facet: Facet, language: Language) -> String {
    match facet {
        Facet::Top => Message::Top.text(language),
        Facet::Near => Message::DiagramNear.text(language),
        Facet::Right => Message::DiagramRight.text(language),
    }
}

fn net(figure: Figure, net: &Net, dropped: bool, language: Language) -> Grid {
    let mut grid = Grid::default();
    if dropped {
        grid.write((0, 0), NET);
        grid.write((CELL_WIDTH + 4, CELL_HEIGHT), &format!(" {} ", Message::Top.text(language)));
        grid.write((3 * CELL_WIDTH + 2, 2 * CELL_HEIGHT + 1), &Message::Underside.text(language));
    } else {
        grid.write((0, 0), &NET.replace('━', "─").replace('┃', "│").replace(['╆', '╅', '╄', '╃'], "┼"));
        grid.write((2 * CELL_WIDTH + 3, 2), &Message::WholeCube.text(language));
    }
    for ((column, row), face) in net.cells() {
        grid.face((column as usize * CELL_WIDTH, row as usize * CELL_HEIGHT), figure, face);
    }
    grid
}

pub(super) fn labelled_faces(figure: Figure, faces: &[(String, Face)], in_a_row: usize) -> Grid {
    // With more faces in a row, there is no room for gaps in 80 columns.
    let pitch = CELL_WIDTH + if in_a_row > FACES_IN_A_ROW { 1 } else { 2 };
    let mut grid = Grid::default();
    for (index, (name, face)) in faces.iter().enumerate() {
        let (x, y) = (index % in_a_row * pitch, index / in_a_row * (CELL_HEIGHT + 1));
        grid.write((x, y), LONE_FACE);
        let label = if locale::columns(name) + 2 < CELL_WIDTH { format!(" {name} ") } else { name.clone() };
        grid.write((x + (CELL_WIDTH + 1).saturating_sub(locale::columns(&label)) / 2, y), &label);
        grid.face((x, y), figure, *face);
    }
    grid
}
