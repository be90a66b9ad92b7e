//! Finds the SFEN and the moves in a position as people paste it.

use percent_encoding::percent_decode_str;

use super::{START_SFEN, SfenError};
use crate::input::normalize;

/// A position and the moves played from it, both unchecked.
pub(crate) struct PositionText {
    pub(crate) sfen: String,
    pub(crate) moves: Vec<String>,
}

impl PositionText {
    pub(crate) fn read(text: &str) -> Result<Self, SfenError> {
        let text = normalize(text);
        // Pasted text is often in quotes, and chat users put a link in angle brackets to suppress its preview.
        let text = text.trim().trim_matches(['"', '\'', '`', '“', '”', '<', '>']);
        let is_link = text.contains("://") || text.contains("lishogi.org/");
        Ok(if is_link { Self::of_words(&words_of_link(text)?) } else { Self::of_words(text) })
    }

    fn of_words(text: &str) -> Self {
        let is_keyword = |word: &&str| ["position", "sfen"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        let words = text.split(|c: char| c.is_whitespace() || c == '_').filter(|word| !word.is_empty());
        let mut words = words.skip_while(is_keyword);
        let fields: Vec<&str> = words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
        let sfen = fields.join(" ");
        let moves = words.flat_map(|word| word.split(',')).filter(|word| !word.is_empty());
        Self {
            sfen: if sfen.eq_ignore_ascii_case("startpos") { START_SFEN.to_owned() } else { sfen },
            moves: moves.map(str::to_owned).collect(),
        }
    }
}

/// Turns a link to lishogi's analysis board or editor into `SFEN moves …`.
fn words_of_link(link: &str) -> Result<String, SfenError> {
    let link = link.split_once('#').map_or(link, |(link, _)| link);
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let (_, rest) = path.split_once("/analysis").or_else(|| path.split_once("/editor")).ok_or(SfenError::Link)?;
    let in_path = rest.strip_prefix("/standard").unwrap_or(rest).trim_matches('/');
    let parameter = |name| query.split('&').find_map(|pair| pair.strip_prefix(name));
    let moves = parameter("moves=");
    let sfen = (Some(in_path).filter(|sfen| !sfen.is_empty()))
        .or_else(|| parameter("sfen="))
        .or(moves.map(|_| "startpos"))
        .ok_or(SfenError::Link)?;
    // A plus sign is left alone: here it marks a promotion, not a space.
    let decode = |part| percent_decode_str(part).decode_utf8_lossy();
    let sfen = decode(sfen);
    Ok(moves.map_or_else(|| sfen.to_string(), |moves| format!("{sfen} moves {}", decode(moves))))
}
