//! A player's rating, game by game.

use saisho_rules::GameKind;

use crate::art::sheet::{Point, Shape, Sheet};
use crate::art::{Finish, Tile};
use crate::raster::Area;
use crate::raster::canvas::Canvas;
use crate::raster::palette::{GOLD, IVORY, LACQUER_SHEEN};
use crate::raster::text::{SMALL, Type};
use crate::words::Message;

const WIDTH: i32 = 856;
const HEIGHT: i32 = 520;
const HEADER: Area = Area::new(14, 14, 828, 64);
const PANEL: Area = Area::new(14, 90, 828, 416);
const PLOT: Area = Area::new(112, 122, 696, 320);
/// More points than this would be a smear.
const MOST_POINTS: usize = 120;
const MOST_DOTS: usize = 30;

/// Round values that enclose the ratings: the lowest, the step between them, and the number of steps.
fn scale(ratings: &[i16]) -> (i32, i32, i32) {
    let [low, high] = [ratings.iter().min(), ratings.iter().max()].map(|rating| i32::from(*rating.unwrap_or(&0)));
    let step = [25, 50, 100, 200, 500, 1000].into_iter().find(|step| high - low <= step * 4).unwrap_or(20_000);
    let first = low.div_euclid(step);
    (first * step, step, high.div_euclid(step) + 1 - first)
}

pub fn picture(kind: GameKind, ratings: &[i16]) -> Canvas {
    let mut canvas = Canvas::new(WIDTH, HEIGHT);
    Tile::Table { width: WIDTH, height: HEIGHT }.put(&mut canvas, (WIDTH / 2, HEIGHT / 2));
    Tile::plaque(&mut canvas, HEADER, Finish::Black);
    Tile::plaque(&mut canvas, PANEL, Finish::Black);
    let title = Message::RatingTitle.with(&[("game", kind.name())]);
    Type::new(38, IVORY).start_at(&mut canvas, &title, (HEADER.x + 18, HEADER.centre().1));
    let Some(latest) = ratings.last() else { return canvas };
    Type::new(38, GOLD).end_at(&mut canvas, &latest.to_string(), (HEADER.right() - 18, HEADER.centre().1));

    let (label, (lowest, step, steps)) = (Type::new(SMALL, IVORY), scale(ratings));
    let (width, height) = (PLOT.width as f32, PLOT.height as f32);
    let y_of = |rating: i32| height / 2.0 - height * (rating - lowest) as f32 / (step * steps) as f32;
    let mut sheet = Sheet::new(PLOT.width, PLOT.height);
    for rating in (0..=steps).map(|line| lowest + line * step) {
        let y = y_of(rating).round();
        sheet.bar(-width / 2.0, y - 1.0, width / 2.0, y + 1.0, LACQUER_SHEEN);
        label.end_at(&mut canvas, &rating.to_string(), (PLOT.x - 18, PLOT.centre().1 + y as i32));
    }
    let games = ratings.len() - 1;
    label.start_at(&mut canvas, &Message::RatingStart.text(), (PLOT.x, PLOT.bottom() + 34));
    label.end_at(
        &mut canvas,
        &Message::RatingEnd.with(&[("games", &games.to_string())]),
        (PLOT.right(), PLOT.bottom() + 34),
    );

    let spans = games.clamp(1, MOST_POINTS);
    let point = |at: usize| (width * (at as f32 / spans as f32 - 0.5), y_of(ratings[at * games / spans].into()));
    let points: Vec<Point> = (0..=spans).map(point).collect();
    sheet.stroke(&Shape::lines(&points), GOLD, 5.0);
    for &dot in points.iter().rev().take(if spans <= MOST_DOTS { points.len() } else { 1 }) {
        sheet.fill(&Shape::circle(dot, 8.0), IVORY);
    }
    canvas.stamp(&sheet.into_sprite(), PLOT.centre());
    canvas
}
