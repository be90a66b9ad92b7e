//! The summary of a finished game of Saisho: a chart of the score, the deciding move, and each player's wins against
//! the other.

use saisho_rules::Side;

use super::scene::{Ending, Scene};
use crate::art::sheet::{Point, Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{BOXWOOD, GOLD, IVORY, LACQUER_SHEEN, RED};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

const CHART: i32 = 210;
const LINE: i32 = 46;
/// The width kept for the players' names, to the right of the chart.
const NAMES: i32 = 170;

fn captions(scene: &Scene, ending: &Ending) -> Vec<String> {
    let [black, white] = Side::BOTH.map(|side| scene.names.of(side));
    let turned = ending.turning_point.map(|(number, side)| {
        Message::TurningPoint.with(scene.language, &[("number", &number.to_string()), ("side", scene.names.of(side))])
    });
    let wins = ending.wins.map(|[of_black, of_white]| {
        Message::WinsSoFar.with(scene.language, &[("tally", &format!("{black} {of_black} – {of_white} {white}"))])
    });
    turned.into_iter().chain(wins).collect()
}

pub(super) fn height(scene: &Scene, ending: &Ending) -> i32 {
    CHART + captions(scene, ending).len() as i32 * LINE + 8
}

pub(super) fn draw(canvas: &mut Canvas, scene: &Scene, ending: &Ending, area: Area) {
    Tile::plaque(canvas, area, Finish::Black);
    chart(canvas, scene, ending, Area::new(area.x + 24, area.y + 26, area.width - NAMES - 24, CHART - 70));
    for (row, caption) in (0..).zip(captions(scene, ending)) {
        let y = area.y + CHART + row * LINE + LINE / 2;
        let is_turning_point = row == 0 && ending.turning_point.is_some();
        if is_turning_point {
            let mut key = Sheet::new(12, 36);
            key.bar(-4.0, -16.0, 4.0, 16.0, RED);
            canvas.stamp(&key.into_sprite(), (area.x + 30, y));
        }
        let left = area.x + if is_turning_point { 48 } else { 24 };
        TextStyle::new(32, IVORY).fit_at(canvas, &caption, area.right() - 16 - left, (left, y));
    }
}

/// A line for each player, which steps up with each of their checks.
fn chart(canvas: &mut Canvas, scene: &Scene, ending: &Ending, plot: Area) {
    let moves = ending.scores.len().max(1);
    let last = ending.scores.last().copied().unwrap_or_default();
    let width = plot.width as f32;
    let height = plot.height as f32;
    let most = f32::from(last[0].max(last[1]).max(1));
    let x_of = |played: usize| (width * (played as f32 / moves as f32 - 0.5)).round();
    let y_of = |checks: u16| (height * (0.5 - f32::from(checks) / most)).round();

    let mut sheet = Sheet::new(plot.width + 16, plot.height + 16);
    sheet.bar(-width / 2.0, height / 2.0 + 8.0, width / 2.0, height / 2.0 + 10.0, LACQUER_SHEEN);
    if let Some((number, _)) = ending.turning_point {
        sheet.bar(x_of(number) - 4.0, -height / 2.0 - 12.0, x_of(number) + 4.0, height / 2.0 + 10.0, RED);
    }
    let leader = if last[1] > last[0] { Side::White } else { Side::Black };
    // The lines are set a little apart, so that both show while the score is level.
    for (side, colour, shift) in [(leader.opponent(), IVORY, 4.0), (leader, GOLD, -4.0)] {
        let checks = std::iter::once(0).chain(ending.scores.iter().map(|score| score[side.index()]));
        let points: Vec<Point> =
            checks.enumerate().map(|(played, checks)| (x_of(played), y_of(checks) + shift)).collect();
        sheet.stroke(&Shape::lines(&points), colour, 6.0);
        let below_leader = if side == leader { 0 } else { 34 };
        let y = (y_of(last[side.index()]) as i32).max(y_of(last[leader.index()]) as i32 + below_leader);
        let start = (plot.right() + 16, plot.centre().1 + y.min(plot.height / 2 + 30));
        let (lettering, name) = scene.names.fit(side, TextStyle::new(30, colour), NAMES - 28);
        lettering.start_at(canvas, &name, start);
    }
    canvas.stamp(&sheet.into_sprite(), plot.centre());

    let step = [5, 10, 25, 100, 250].into_iter().find(|step| moves <= step * 5).unwrap_or(moves);
    let label = TextStyle::new(SMALL, BOXWOOD[0]);
    label.start_at(canvas, &Message::EvaluationMove.text(scene.language), (plot.x, plot.bottom() + 30));
    for number in (step.min(moves)..=moves).step_by(step) {
        label.centre_at(canvas, &number.to_string(), (plot.centre().0 + x_of(number) as i32, plot.bottom() + 30));
    }
}
