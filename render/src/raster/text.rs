//! Lines of text, assembled from cached glyphs.

use std::sync::LazyLock;

use super::cache::SpriteCache;
use super::canvas::Canvas;
use super::font::Glyph;
use super::palette::Rgb;
use super::shaping::{Line, Placed};
use super::sprite::Sprite;

/// The smallest font size that is legible once a phone has shown the picture at half size.
pub(crate) const SMALL: i32 = 26;
/// The number of anti-aliasing levels for glyphs. Text is most of a file's size, and each level adds to it.
const COVERAGE_STEPS: f32 = 3.0;

static GLYPHS: LazyLock<SpriteCache<(Glyph, TextStyle)>> = LazyLock::new(|| SpriteCache::new(3 << 20));

/// A font size in pixels, and a colour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TextStyle {
    size: i32,
    colour: Rgb,
}

/// The drawing methods take the y coordinate of the middle of the capital letters.
impl TextStyle {
    pub(crate) const fn new(size: i32, colour: Rgb) -> Self {
        Self { size, colour }
    }

    pub(crate) fn width(self, line: &str) -> i32 {
        let line = Line::of(line);
        line.glyphs.iter().map(|placed| self.advance(&line, placed)).sum()
    }

    /// This style, shrunk until `line` fits in `width`, but not below [`SMALL`].
    pub(crate) fn fitted(mut self, line: &str, width: i32) -> Self {
        while self.size > SMALL && self.width(line) > width {
            self.size -= 2;
        }
        self
    }

    /// `line`, with an ellipsis for whatever does not fit.
    pub(crate) fn cut(self, line: &str, width: i32) -> String {
        if self.width(line) <= width {
            return line.to_owned();
        }
        let line = Line::of(line);
        let mut used = self.width("…");
        let first_left_out = line.glyphs.iter().find(|placed| {
            used += self.advance(&line, placed);
            used > width
        });
        let kept = first_left_out.and_then(|placed| line.text.get(..placed.start));
        format!("{}…", kept.unwrap_or_default())
    }

    /// Whether `drawn` is `line`, or could be that line [cut](TextStyle::cut).
    pub(crate) fn could_stand_for(drawn: &str, line: &str) -> bool {
        drawn.strip_suffix('…').map_or(drawn == line, |start| line.starts_with(start.trim_end()))
    }

    /// [`TextStyle::fitted`], and the line [cut](TextStyle::cut) if even that is too large.
    pub(crate) fn fit(self, line: &str, width: i32) -> (Self, String) {
        let fitted = self.fitted(line, width);
        (fitted, fitted.cut(line, width))
    }

    /// Draws a line from `start`, shrunk and then cut to fit in `width`.
    pub(crate) fn fit_at(self, canvas: &mut Canvas, line: &str, width: i32, start: (i32, i32)) {
        let (fitted, line) = self.fit(line, width);
        fitted.start_at(canvas, &line, start);
    }

    pub(crate) fn start_at(self, canvas: &mut Canvas, line: &str, (mut x, y): (i32, i32)) {
        let baseline = y + self.size / 3;
        let line = Line::of(line);
        for placed in &line.glyphs {
            let [right, up] =
                [placed.offset.0, placed.offset.1].map(|offset| (offset * self.size as f32).round() as i32);
            canvas
                .stamp(&GLYPHS.get((placed.glyph, self), || self.rasterise(placed.glyph)), (x + right, baseline - up));
            x += self.advance(&line, placed);
        }
    }

    pub(crate) fn centre_at(self, canvas: &mut Canvas, line: &str, (x, y): (i32, i32)) {
        self.start_at(canvas, line, (x - self.width(line) / 2, y));
    }

    pub(crate) fn end_at(self, canvas: &mut Canvas, line: &str, (x, y): (i32, i32)) {
        self.start_at(canvas, line, (x - self.width(line), y));
    }

    fn advance(self, line: &Line, placed: &Placed) -> i32 {
        let character = line.text.get(placed.start..).and_then(|rest| rest.chars().next());
        let stretch = match character.unwrap_or_default() {
            // The font's own space is too tight for a halved picture.
            ' ' => 1.3,
            // Kana do not fill their squares, and labels are short of room.
            'ぁ'..='ヿ' => 0.92,
            _ => 1.0,
        };
        (placed.advance * self.size as f32 * stretch).round() as i32
    }

    fn rasterise(self, glyph: Glyph) -> Sprite {
        let mut sprite = Sprite::default();
        if let Some(shape) = glyph.sized(self.size as f32) {
            let corner = shape.px_bounds().min;
            shape.draw(|x, y, coverage| {
                let opacity = (coverage * COVERAGE_STEPS).round() / COVERAGE_STEPS * 255.0;
                sprite.push(corner.x as i16 + x as i16, corner.y as i16 + y as i16, self.colour, opacity as u8);
            });
        }
        sprite
    }
}
