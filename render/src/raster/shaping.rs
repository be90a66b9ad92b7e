//! Turns a line of text into glyphs. cosmic-text picks a font for each letter, and places accents.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::{Attrs, AttrsList, Family, FontSystem, ShapeLine, Shaping, Weight, fontdb};
use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use quick_cache::sync::Cache;

use super::font::{Glyph, Typeface};

/// More accents than this on one letter would reach into the next line.
const MOST_ACCENTS: usize = 3;

static SHAPER: LazyLock<Mutex<Shaper>> = LazyLock::new(|| Mutex::new(Shaper::new()));
static LINES: LazyLock<Cache<String, Arc<Line>>> = LazyLock::new(|| Cache::new(2000));

/// One glyph of a line. Lengths are fractions of the font size.
pub(crate) struct Placed {
    pub glyph: Glyph,
    /// Where its letter starts in [`Line::text`].
    pub start: usize,
    pub advance: f32,
    /// How far it is drawn to the right of the pen, and above it.
    pub offset: (f32, f32),
}

pub(crate) struct Line {
    /// The text that was asked for, without its invisible characters.
    pub text: String,
    pub glyphs: Vec<Placed>,
    /// Whether the glyphs show every character that was asked for.
    pub is_whole: bool,
}

impl Line {
    pub(crate) fn of(text: &str) -> Arc<Self> {
        LINES.get(text).unwrap_or_else(|| {
            let line = Arc::new(SHAPER.lock().unwrap_or_else(PoisonError::into_inner).line(text));
            LINES.insert(text.to_owned(), Arc::clone(&line));
            line
        })
    }
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}' | '\u{2029}')
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// The order in which fonts are tried. It is the same on every system, and for every script.
struct Fallbacks([&'static str; Typeface::FOR_WORDS.len()]);

impl cosmic_text::Fallback for Fallbacks {
    fn common_fallback(&self) -> &[&'static str] {
        &self.0
    }

    fn forbidden_fallback(&self) -> &[&'static str] {
        &[]
    }

    fn script_fallback(&self, _: unicode_script::Script, _: &str) -> &[&'static str] {
        &[]
    }
}

struct Shaper {
    fonts: FontSystem,
    typefaces: Vec<(fontdb::ID, Typeface)>,
}

impl Shaper {
    fn new() -> Self {
        let mut database = fontdb::Database::new();
        let mut typefaces = Vec::new();
        for typeface in Typeface::FOR_WORDS {
            let ids = database.load_font_source(fontdb::Source::Binary(Arc::new(typeface.file())));
            typefaces.extend(ids.into_iter().map(|id| (id, typeface)));
        }
        let fallbacks = Fallbacks(Typeface::FOR_WORDS.map(Typeface::family));
        Self { fonts: FontSystem::new_with_locale_and_db_and_fallback("en".to_owned(), database, fallbacks), typefaces }
    }

    /// `None` stands for a character that no font has.
    fn shape(&mut self, text: &str, preferred: Typeface) -> Vec<Option<Placed>> {
        let style = AttrsList::new(&Attrs::new().family(Family::Name(preferred.family())).weight(Weight::BOLD));
        let line = ShapeLine::new(&mut self.fonts, text, &style, Shaping::Advanced, 1);
        let place = |shaped: &cosmic_text::ShapeGlyph| {
            let &(_, typeface) = self.typefaces.iter().find(|(id, _)| *id == shaped.font_id)?;
            let glyph = Glyph::new(typeface, shaped.glyph_id)?;
            let offset = (shaped.x_offset, shaped.y_offset);
            Some(Placed { glyph, start: shaped.start, advance: shaped.x_advance, offset })
        };
        line.spans.iter().flat_map(|span| &span.words).flat_map(|word| &word.glyphs).map(place).collect()
    }

    fn line(&mut self, asked: &str) -> Line {
        let text: String = asked.chars().filter(|&character| !is_invisible(character)).collect();
        let mut glyphs = self.shape(&text, Typeface::Slab);
        // A word such as "Nguyễn" looks patched together if one of its letters has no serifs.
        if glyphs.iter().flatten().any(|placed| placed.glyph.typeface == Typeface::Sans) {
            glyphs = self.shape(&text, Typeface::Sans);
        }
        let has_every_glyph = text == asked && glyphs.iter().all(Option::is_some);
        let glyphs: Vec<Placed> = glyphs.into_iter().flatten().collect();
        let is_overloaded = glyphs.windows(MOST_ACCENTS + 1).any(|run| run.iter().all(|placed| placed.advance == 0.0));
        Line { text, glyphs, is_whole: has_every_glyph && !is_overloaded }
    }
}
