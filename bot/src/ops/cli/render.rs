//! `saisho render`: a position or a game, as a picture in a file.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::codecs::webp::WebPEncoder;
use saisho_render::{PieceSet, View};
use saisho_rules::shogi::Origin;
use saisho_rules::{Game, Side};

use super::position::PositionArgs;
use crate::domain::{Language, Named};

/// Small text blurs at a lower quality.
const JPEG_QUALITY: u8 = 90;

#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// The file to write, ending in .png, .webp, .jpg, .jpeg or .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Scale the picture to this many pixels wide, from 100 to 4000. A GIF can only be made smaller
    #[arg(long, value_name = "N")]
    width: Option<u32>,
    /// Whose seat to draw from: black or white [default: the player to move, or black in a GIF]
    #[arg(long, value_parser = read_side)]
    seat: Option<Side>,
    /// Shogi: the set of pieces
    #[arg(long, value_parser = ["kanji", "international"], default_value = "kanji")]
    pieces: String,
    /// Shogi: mark where a piece can go, given its square (7g) or its letter in hand (S*)
    #[arg(long, value_name = "PIECE", value_parser = read_origin)]
    select: Option<Origin>,
    /// The language of the words in the picture
    #[arg(long, value_parser = Language::NAMES.to_vec(), default_value = "english")]
    language: String,
}

fn read_side(name: &str) -> Result<Side, &'static str> {
    Side::from_name(&name.to_lowercase()).ok_or("a side is black or white")
}

fn read_origin(name: &str) -> Result<Origin, &'static str> {
    Origin::from_name(&name.to_lowercase()).ok_or("a piece is a square such as 7g, or a letter and a star such as S*")
}

impl RenderArgs {
    pub fn run(self) -> anyhow::Result<()> {
        let format = Format::of(&self.out)?;
        let mut view = View::default();
        view.seat = self.seat;
        view.pieces = if self.pieces == "kanji" { PieceSet::Kanji } else { PieceSet::International };
        view.selected = self.select;
        view.language = Language::from_name(&self.language).unwrap_or_default().in_pictures();
        let bytes = format.draw(&self.position.game()?, &view, self.width)?;
        std::fs::write(&self.out, bytes).with_context(|| format!("cannot write {}", self.out.display()))
    }
}

#[derive(Clone, Copy, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum Format {
    Png,
    WebP,
    #[strum(serialize = "jpg", serialize = "jpeg")]
    Jpeg,
    Gif,
}

impl Format {
    fn of(file: &Path) -> anyhow::Result<Self> {
        // A name such as /dev/stdout has no extension.
        let Some(extension) = file.extension() else { return Ok(Self::Png) };
        let format = extension.to_string_lossy().parse().ok();
        format.with_context(|| {
            format!("cannot write {}: the name must end in .png, .webp, .jpg, .jpeg or .gif", file.display())
        })
    }

    fn draw(self, game: &Game, view: &View, width: Option<u32>) -> anyhow::Result<Vec<u8>> {
        let pixels = || match width {
            Some(width) => saisho_render::rgb_image_at_width(game, view, width),
            None => saisho_render::rgb_image(game, view),
        };
        // Each encoder is named, since `write_to` would link those of every format.
        let mut bytes = Vec::new();
        match (self, width) {
            (Self::Gif, None) => bytes = saisho_render::gif(game, view)?,
            (Self::Gif, Some(width)) => bytes = saisho_render::gif_at_width(game, view, width)?,
            (Self::Png, None) => bytes = saisho_render::png(game, view)?,
            (Self::Png, Some(_)) => {
                let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
                pixels()?.write_with_encoder(encoder)?;
            }
            (Self::WebP, _) => pixels()?.write_with_encoder(WebPEncoder::new_lossless(&mut bytes))?,
            (Self::Jpeg, _) => pixels()?.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?,
        }
        Ok(bytes)
    }
}
