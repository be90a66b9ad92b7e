//! Line graphs: a player's rating game by game, and a game's evaluation move by move.

use saisho_rules::GameKind;

use crate::Language;
use crate::art::sheet::{Point, Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY, LACQUER_SHEEN, RED};
use crate::raster::text::{SMALL, TextStyle};
use crate::words::Message;

const WIDTH: i32 = 856;
const HEIGHT: i32 = 520;
const HEADER: Area = Area::new(14, 14, 828, 64);
const PANEL: Area = Area::new(14, 90, 828, 416);
const PLOT: Area = Area::new(112, 122, 696, 320);
/// More points than this could not be told apart.
const MAX_POINTS: usize = 120;
const MAX_DOTS: usize = 30;
/// The advantage, in centipawns, that reaches three quarters of the way to the edge.
const CLEAR_ADVANTAGE: f32 = 1200.0;
const BADGE_RADIUS: f32 = 21.0;
const LABEL: TextStyle = TextStyle::new(SMALL, IVORY);
/// The y coordinate of the labels along the bottom.
const FOOT: i32 = PLOT.bottom() + 34;

/// The table, the title and an empty panel.
fn frame(title: &str) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, HEIGHT);
    Tile::Table { width: WIDTH, height: HEIGHT }.put(&mut canvas, (WIDTH / 2, HEIGHT / 2));
    Tile::plaque(&mut canvas, HEADER, Finish::Black);
    Tile::plaque(&mut canvas, PANEL, Finish::Black);
    TextStyle::new(38, IVORY).start_at(&mut canvas, title, (HEADER.x + 18, HEADER.centre().1));
    canvas
}

/// Draws a horizontal grid line at `y` from the plot's middle, and labels it in the margin.
fn rule(canvas: &mut Canvas, sheet: &mut Sheet, plot: Area, y: f32, name: &str) {
    let half_width = plot.width as f32 / 2.0;
    sheet.bar(-half_width, y - 1.0, half_width, y + 1.0, LACQUER_SHEEN);
    LABEL.end_at(canvas, name, (plot.x - 18, plot.centre().1 + y as i32));
}

/// The x coordinate, from the plot's middle, of point `at` when the plot is divided into `spans` equal steps.
fn x_of(at: usize, spans: usize) -> f32 {
    PLOT.width as f32 * (at as f32 / spans.max(1) as f32 - 0.5)
}

/// Round values that enclose the ratings: the lowest, the step between them, and the number of steps.
fn scale(ratings: &[i16]) -> (i32, i32, i32) {
    let [low, high] = [ratings.iter().min(), ratings.iter().max()].map(|rating| i32::from(*rating.unwrap_or(&0)));
    let step = [25, 50, 100, 200, 500, 1000].into_iter().find(|step| high - low <= step * 4).unwrap_or(20_000);
    let first = low.div_euclid(step);
    (first * step, step, high.div_euclid(step) + 1 - first)
}

pub(crate) fn ratings(kind: GameKind, ratings: &[i16], language: Language) -> Canvas {
    let mut canvas = frame(&Message::RatingTitle.with(language, &[("game", kind.name())]));
    let Some(latest) = ratings.last() else { return canvas };
    TextStyle::new(38, GOLD).end_at(&mut canvas, &latest.to_string(), (HEADER.right() - 18, HEADER.centre().1));

    let games = ratings.len() - 1;
    LABEL.start_at(&mut canvas, &Message::RatingStart.text(language), (PLOT.x, FOOT));
    LABEL.end_at(
        &mut canvas,
        &Message::RatingEnd.with(language, &[("games", &games.to_string())]),
        (PLOT.right(), FOOT),
    );

    plot_ratings(&mut canvas, PLOT, ratings);
    canvas
}

/// Draws ratings in `plot`, which is as wide as [`PLOT`], with their scale to its left. There must be at least one.
pub(crate) fn plot_ratings(canvas: &mut Canvas, plot: Area, ratings: &[i16]) {
    let (lowest, step, steps) = scale(ratings);
    let height = plot.height as f32;
    let y_of = |rating: i32| height / 2.0 - height * (rating - lowest) as f32 / (step * steps) as f32;
    let mut sheet = Sheet::new(plot.width, plot.height);
    for rating in (0..=steps).map(|line| lowest + line * step) {
        rule(canvas, &mut sheet, plot, y_of(rating).round(), &rating.to_string());
    }
    let games = ratings.len() - 1;
    let spans = games.clamp(1, MAX_POINTS);
    let point = |at: usize| (x_of(at, spans), y_of(ratings[at * games / spans].into()));
    let points: Vec<Point> = (0..=spans).map(point).collect();
    sheet.stroke(&Shape::lines(&points), GOLD, 5.0);
    for &dot in points.iter().rev().take(if spans <= MAX_DOTS { points.len() } else { 1 }) {
        sheet.fill(&Shape::circle(dot, 8.0), IVORY);
    }
    canvas.stamp(&sheet.into_sprite(), plot.centre());
}

/// Names the two halves of the plot, and numbers the moves along the bottom.
fn label_evaluation_axes(canvas: &mut Canvas, sheet: &mut Sheet, moves: usize, language: Language) {
    let half_height = PLOT.height as f32 / 2.0;
    for (side, y) in [(Message::Black, PLOT.y + 50), (Message::White, PLOT.bottom() - 80)] {
        LABEL.end_at(canvas, &side.text(language), (PLOT.x - 18, y));
        LABEL.end_at(canvas, &Message::EvaluationAhead.text(language), (PLOT.x - 18, y + 30));
    }
    rule(canvas, sheet, PLOT, -half_height, "");
    rule(canvas, sheet, PLOT, 0.0, &Message::EvaluationEven.text(language));
    rule(canvas, sheet, PLOT, half_height, "");

    LABEL.end_at(canvas, &Message::EvaluationMove.text(language), (PLOT.x - 18, FOOT));
    let step = [1, 2, 5, 10, 20, 50, 100, 200, 500].into_iter().find(|step| moves <= step * 8).unwrap_or(moves / 4);
    for number in (step..=moves).step_by(step) {
        let x = x_of(number, moves).round();
        sheet.bar(x - 1.0, half_height, x + 1.0, half_height + 10.0, LACQUER_SHEEN);
        LABEL.centre_at(canvas, &number.to_string(), (PLOT.centre().0 + x as i32, FOOT));
    }
}

/// A place for the badge of a point: above or below it, inside the plot, and if possible clear of `taken`.
fn badge_place((x, y): Point, taken: &[Point]) -> Point {
    let pitch = 2.0 * BADGE_RADIUS + 6.0;
    let outward = if y > 0.0 { pitch } else { -pitch };
    let mut places = [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, -4.0, -5.0]
        .into_iter()
        .map(|steps| (x.max(BADGE_RADIUS - PLOT.width as f32 / 2.0), y + steps * outward))
        .filter(|place| place.1.abs() + BADGE_RADIUS <= PLOT.height as f32 / 2.0);
    let is_clear = |place: &Point| taken.iter().all(|other| (place.0 - other.0).hypot(place.1 - other.1) > pitch - 2.0);
    places.clone().find(is_clear).or_else(|| places.next()).unwrap_or((x, y))
}

pub(crate) fn evaluations(evaluations: &[i16], marked: &[usize], language: Language) -> Canvas {
    let mut canvas = frame(&Message::EvaluationTitle.text(language));
    // The margin leaves room for a badge on the last move.
    let mut sheet = Sheet::new(PLOT.width + 48, PLOT.height + 24);
    let moves = evaluations.len().saturating_sub(1);
    label_evaluation_axes(&mut canvas, &mut sheet, moves, language);

    // A pawn matters more in a close game than in a won one, so the scale tightens toward the edges.
    let y_of = |advantage: i16| (f32::from(advantage) / CLEAR_ADVANTAGE).tanh() * (6.0 - PLOT.height as f32 / 2.0);
    let point = |at: usize| evaluations.get(at).map(|&advantage| (x_of(at, moves), y_of(advantage)));
    let stride = moves.div_ceil(2 * MAX_POINTS).max(1);
    let is_drawn = |at: &usize| at.is_multiple_of(stride) || *at == moves || marked.contains(at);
    let points: Vec<Point> = (0..=moves).filter(is_drawn).filter_map(point).collect();
    if let (Some(&first), Some(&last)) = (points.first(), points.last()) {
        let outline = [&[(first.0, 0.0)], &points[..], &[(last.0, 0.0)]].concat();
        sheet.fill_translucent(&Shape::lines(&outline), LACQUER_SHEEN, 128);
        sheet.stroke(&Shape::lines(&points), GOLD, 5.0);
        sheet.fill(&Shape::circle(last, 8.0), IVORY);
    }

    let dots: Vec<(usize, Point)> = (1..).zip(marked).filter_map(|(number, &at)| Some((number, point(at)?))).collect();
    let mut badges = Vec::new();
    for &(_, dot) in &dots {
        let badge = badge_place(dot, &badges);
        sheet.stroke(&Shape::lines(&[dot, badge]), IVORY, 2.0);
        sheet.fill(&Shape::circle(dot, 7.0), IVORY);
        badges.push(badge);
    }
    for &badge in &badges {
        sheet.fill(&Shape::circle(badge, BADGE_RADIUS), IVORY);
        sheet.fill(&Shape::circle(badge, BADGE_RADIUS - 2.0), RED);
    }
    canvas.stamp(&sheet.into_sprite(), PLOT.centre());
    for ((number, _), (x, y)) in dots.into_iter().zip(badges) {
        let place = (PLOT.centre().0 + x.round() as i32, PLOT.centre().1 + y.round() as i32);
        TextStyle::new(30, IVORY).fitted(&number.to_string(), 28).centre_at(&mut canvas, &number.to_string(), place);
    }
    canvas
}
