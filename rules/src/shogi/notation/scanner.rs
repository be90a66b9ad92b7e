//! Takes words and squares off the front of a typed move.

use crate::input::compact_lowercase;
use crate::shogi::Square;

pub(super) const KANJI_NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// A text in lower case, without spaces or hyphens, and how much of it has been read.
pub(super) struct Scanner {
    text: String,
    read: usize,
}

impl Scanner {
    pub(super) fn new(text: &str) -> Self {
        Self { text: compact_lowercase(text), read: 0 }
    }

    fn rest(&self) -> &str {
        &self.text[self.read..]
    }

    pub(super) fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Consumes the longest word in `table` that comes next, and returns its meaning. Each entry lists its words
    /// separated by spaces.
    pub(super) fn meaning<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let (word, meaning) = table
            .iter()
            .flat_map(|&(words, meaning)| words.split(' ').map(move |word| (word, meaning)))
            .filter(|(word, _)| self.rest().starts_with(word))
            .max_by_key(|(word, _)| word.len())?;
        self.read += word.len();
        Some(meaning)
    }

    /// Consumes one of the space-separated `words`, and says whether one came next.
    pub(super) fn take(&mut self, words: &str) -> bool {
        self.meaning(&[(words, ())]).is_some()
    }

    /// Takes a square in any style: `7f`, `76`, `7六` or `七六`.
    pub(super) fn square(&mut self) -> Option<Square> {
        let mut chars = self.rest().chars();
        let (file, rank) = (chars.next()?, chars.next()?);
        let square = Square::new(numeral(file)?, numeral(rank).or_else(|| place_among('a'..='i', rank))?)?;
        self.read += file.len_utf8() + rank.len_utf8();
        Some(square)
    }
}

fn numeral(c: char) -> Option<u8> {
    place_among('1'..='9', c).or_else(|| place_among(KANJI_NUMERALS, c))
}

fn place_among(series: impl IntoIterator<Item = char>, wanted: char) -> Option<u8> {
    (1..).zip(series).find_map(|(place, c)| (c == wanted).then_some(place))
}
