//! A full-colour sheet on which one tile is painted, with its origin at the centre.

use ab_glyph::OutlineCurve;
use tiny_skia::{
    BlendMode, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Shader, Stroke,
    Transform,
};

use crate::raster::font::Glyph;
use crate::raster::palette::{BLACK, Rgb};
use crate::raster::shaping::Line;
use crate::raster::sprite::Sprite;

/// Room around a tile for its shadow.
const MARGIN: i32 = 16;

pub(crate) type Point = (f32, f32);

/// An outline. An empty one paints nothing.
pub(crate) struct Shape(Option<Path>);

impl Shape {
    pub(crate) fn rounded((x, y): Point, width: f32, height: f32, radius: f32) -> Self {
        let (left, top, right, bottom) = (x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0);
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.quad_to(right, top, right, top + radius);
        path.line_to(right, bottom - radius);
        path.quad_to(right, bottom, right - radius, bottom);
        path.line_to(left + radius, bottom);
        path.quad_to(left, bottom, left, bottom - radius);
        path.line_to(left, top + radius);
        path.quad_to(left, top, left + radius, top);
        path.close();
        Self(path.finish())
    }

    pub(crate) fn circle((x, y): Point, radius: f32) -> Self {
        Self(PathBuilder::from_circle(x, y, radius))
    }

    /// Straight lines through the points. Filling closes them.
    pub(crate) fn lines(points: &[Point]) -> Self {
        let mut path = PathBuilder::new();
        for &(x, y) in points {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        Self(path.finish())
    }

    /// Cubic curves, each as two control points and an end.
    pub(crate) fn curves((x, y): Point, curves: &[[Point; 3]]) -> Self {
        let mut path = PathBuilder::new();
        path.move_to(x, y);
        for [first, second, end] in curves {
            path.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
        }
        Self(path.finish())
    }

    fn glyph(glyph: &Glyph, size: f32, (x, baseline): Point) -> Self {
        let mut path = PathBuilder::new();
        let mut pen = None;
        for curve in glyph.outline().map(|outline| outline.curves).unwrap_or_default() {
            let (OutlineCurve::Line(start, end)
            | OutlineCurve::Quad(start, _, end)
            | OutlineCurve::Cubic(start, _, _, end)) = curve;
            if pen.replace(end) != Some(start) {
                path.move_to(start.x, start.y);
            }
            match curve {
                OutlineCurve::Line(..) => path.line_to(end.x, end.y),
                OutlineCurve::Quad(_, a, _) => path.quad_to(a.x, a.y, end.x, end.y),
                OutlineCurve::Cubic(_, a, b, _) => path.cubic_to(a.x, a.y, b.x, b.y, end.x, end.y),
            }
        }
        let scale = glyph.scale(size);
        Self(path.finish().and_then(|path| path.transform(Transform::from_row(scale, 0.0, 0.0, -scale, x, baseline))))
    }
}

pub(crate) struct Sheet {
    pixmap: Pixmap,
    transform: Transform,
}

impl Sheet {
    /// A clear sheet for a tile of this size, which should be even so that edges fall between pixels.
    pub(crate) fn new(width: i32, height: i32) -> Self {
        let [width, height] = [width, height].map(|length| (length.clamp(0, 4096) + 2 * MARGIN) as u32);
        let pixmap = Pixmap::new(width, height).expect("the size was clamped to a valid one");
        Self { pixmap, transform: Transform::from_translate((width / 2) as f32, (height / 2) as f32) }
    }

    /// Paints with the origin moved to a point, then turned clockwise and scaled.
    pub(crate) fn placed(&mut self, (x, y): Point, degrees: f32, scale: f32, paint: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer.pre_translate(x, y).pre_rotate(degrees).pre_scale(scale, scale);
        paint(self);
        self.transform = outer;
    }

    /// Paints on a plane that is seen at an angle. `across` and `down` are the screen offsets of one unit along its
    /// axes.
    pub(crate) fn slanted(&mut self, (x, y): Point, across: Point, down: Point, paint: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer.pre_concat(Transform::from_row(across.0, across.1, down.0, down.1, x, y));
        paint(self);
        self.transform = outer;
    }

    pub(crate) fn fill(&mut self, shape: &Shape, colour: Rgb) {
        self.fill_translucent(shape, colour, 255);
    }

    /// Fills a shape with a translucent colour.
    pub(crate) fn fill_translucent(&mut self, shape: &Shape, colour: Rgb, opacity: u8) {
        if let Some(path) = &shape.0 {
            self.pixmap.fill_path(path, &paint(colour, opacity), FillRule::Winding, self.transform, None);
        }
    }

    pub(crate) fn stroke(&mut self, shape: &Shape, colour: Rgb, width: f32) {
        if let Some(path) = &shape.0 {
            let stroke = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
            self.pixmap.stroke_path(path, &paint(colour, 255), &stroke, self.transform, None);
        }
    }

    /// Fills a centred box with a colour for each pixel.
    pub(crate) fn texture(&mut self, width: i32, height: i32, colour_at: impl Fn(i32, i32) -> Rgb) {
        let stride = self.pixmap.width() as i32;
        let (left, top) = (stride / 2 - width / 2, self.pixmap.height() as i32 / 2 - height / 2);
        let (pixels, _) = self.pixmap.data_mut().as_chunks_mut::<4>();
        for y in 0..height {
            for x in 0..width {
                let [red, green, blue] = colour_at(x, y);
                pixels[((top + y) * stride + left + x) as usize] = [red, green, blue, 255];
            }
        }
    }

    /// Shades a box as if its edges were cut away, under a light at the top left.
    pub(crate) fn bevel(&mut self, width: f32, height: f32, depth: f32, light: Rgb, dark: Rgb) {
        let (x, y) = (width / 2.0, height / 2.0);
        let (inner_x, inner_y) = (x - depth, y - depth);
        for (sign, colour, opacity) in [(-1.0, light, 170), (1.0, dark, 130)] {
            let edge = [(-x, y), (x, y), (x, -y), (inner_x, -inner_y), (inner_x, inner_y), (-inner_x, inner_y)];
            self.fill_translucent(&Shape::lines(&edge.map(|(x, y)| (x * sign, y * sign))), colour, opacity);
        }
    }

    /// A soft shadow for a box, fading out over `blur` pixels. Paint it before the box.
    pub(crate) fn shadow(&mut self, (x, y): Point, width: f32, height: f32, blur: u8) {
        for layer in 0..blur {
            let spread = f32::from(layer);
            let shape =
                Shape::rounded((x, y), width + 2.0 * spread - 4.0, height + 2.0 * spread - 4.0, 3.0 + 1.5 * spread);
            self.fill_translucent(&shape, BLACK, 190 / blur);
        }
    }

    /// Clears a centred box that another tile will cover, so that no time is spent copying hidden pixels.
    pub(crate) fn hollow(&mut self, width: f32, height: f32) {
        if let Some(hole) = Rect::from_xywh(-width / 2.0, -height / 2.0, width, height) {
            let clear = Paint { blend_mode: BlendMode::Clear, anti_alias: false, ..Paint::default() };
            self.pixmap.fill_rect(hole, &clear, self.transform, None);
        }
    }

    /// Fills a rectangle, given by its edges.
    pub(crate) fn bar(&mut self, left: f32, top: f32, right: f32, bottom: f32, colour: Rgb) {
        self.fill(&Shape(Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect)), colour);
    }

    /// Writes a row of kanji, centred on a point.
    pub(crate) fn brush(&mut self, kanji: &str, size: f32, (x, y): Point, colour: Rgb) {
        let mut left = x - kanji.chars().count() as f32 * size / 2.0;
        for glyph in kanji.chars().filter_map(Glyph::brushed) {
            let shape = Shape::glyph(&glyph, size, (left, y + size * 0.37));
            self.fill(&shape, colour);
            // Stroke the outline too, since the font's thinnest lines would vanish on a phone.
            self.stroke(&shape, colour, size / 45.0);
            left += size;
        }
    }

    /// Writes a line of words, centred on a point.
    pub(crate) fn write(&mut self, line: &str, size: f32, (x, y): Point, colour: Rgb) {
        let line = Line::of(line);
        let mut left = x - line.glyphs.iter().map(|placed| placed.advance * size).sum::<f32>() / 2.0;
        for placed in &line.glyphs {
            self.fill(&Shape::glyph(&placed.glyph, size, (left, y + size / 3.0)), colour);
            left += placed.advance * size;
        }
    }

    /// Copies another sheet, with its origin at a point.
    pub(crate) fn lay(&mut self, other: &Self, (x, y): Point) {
        let (left, top) = (x as i32 - other.pixmap.width() as i32 / 2, y as i32 - other.pixmap.height() as i32 / 2);
        self.pixmap.draw_pixmap(left, top, other.pixmap.as_ref(), &PixmapPaint::default(), self.transform, None);
    }

    /// The RGB bytes of a fully opaque sheet, without its margin.
    pub(crate) fn into_rgb(self) -> Vec<u8> {
        let width = self.pixmap.width() as usize;
        let height = self.pixmap.height() as usize;
        let margin = MARGIN as usize;
        let mut bytes = Vec::with_capacity(3 * width * height);
        for row in self.pixmap.pixels().chunks(width).take(height - margin).skip(margin) {
            bytes.extend(row[margin..width - margin].iter().flat_map(|dot| [dot.red(), dot.green(), dot.blue()]));
        }
        bytes
    }

    pub(crate) fn into_sprite(self) -> Sprite {
        let (width, height) = (self.pixmap.width() as i16, self.pixmap.height() as i16);
        let mut sprite = Sprite::default();
        for (y, row) in (-height / 2..).zip(self.pixmap.pixels().chunks(width as usize)) {
            for (x, pixel) in (-width / 2..).zip(row).filter(|(_, pixel)| pixel.alpha() > 0) {
                let pixel = pixel.demultiply();
                sprite.push(x, y, [pixel.red(), pixel.green(), pixel.blue()], pixel.alpha());
            }
        }
        sprite
    }
}

fn paint([red, green, blue]: Rgb, opacity: u8) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(tiny_skia::Color::from_rgba8(red, green, blue, opacity)), ..Paint::default() }
}
