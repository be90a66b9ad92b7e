//! Files that the bot attaches to its messages.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use serde::{Deserialize, Serialize};

pub struct File {
    pub name: String,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl File {
    /// A picture's width and height, from its header.
    pub fn dimensions(&self) -> Option<(u32, u32)> {
        let bytes = Cursor::new(&self.bytes);
        match self.media_type {
            "image/png" => Some(PngDecoder::new(bytes).ok()?.dimensions()),
            "image/gif" => Some(GifDecoder::new(bytes).ok()?.dimensions()),
            _ => None,
        }
    }
}

/// A text file. It is stored with its message, so its serialised form must stay compatible.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub name: String,
    pub text: String,
}

impl Document {
    pub fn file(&self) -> File {
        // Shogi programs tell a KIF's encoding by its extension.
        let (media_type, bytes) = match self.name.rsplit('.').next() {
            Some("kif") => ("application/octet-stream", shift_jis(&self.text)),
            Some("csv") => ("text/csv", self.text.clone().into_bytes()),
            Some("json") => ("application/json", self.text.clone().into_bytes()),
            _ => ("text/plain", self.text.clone().into_bytes()),
        };
        File { name: self.name.clone(), media_type, bytes }
    }
}

/// Encodes `text`, writing `?` for each character that Shift_JIS lacks, such as an emoji in a name.
fn shift_jis(text: &str) -> Vec<u8> {
    let encode = |character: char| match encoding_rs::SHIFT_JIS.encode(character.encode_utf8(&mut [0; 4])) {
        (bytes, _, false) => bytes.into_owned(),
        (.., true) => vec![b'?'],
    };
    // Macs and phones type the first character of each pair, but Windows' Shift_JIS has only the second.
    let text = text.replace('〜', "～").replace('—', "―").replace('‖', "∥");
    text.replace('\n', "\r\n").chars().flat_map(encode).collect()
}
