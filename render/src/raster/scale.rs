//! Pictures at another width.

use std::ops::RangeInclusive;

use image::RgbImage;
use image::imageops::{self, FilterType};

use crate::RenderError;

/// At a smaller width the board is illegible.
pub(crate) const MIN_WIDTH: u32 = 100;
/// Scaling to this takes about 150 MB.
pub(crate) const MAX_WIDTH: u32 = 4000;

pub(crate) fn check_width(width: u32, allowed: RangeInclusive<u32>) -> Result<(), RenderError> {
    if allowed.contains(&width) { Ok(()) } else { Err(RenderError::Width { width, allowed }) }
}

/// The picture at this width, in the same proportions.
pub(crate) fn to_width(picture: &RgbImage, width: u32) -> RgbImage {
    let height = (picture.height() * width + picture.width() / 2) / picture.width();
    imageops::resize(picture, width, height, FilterType::CatmullRom)
}
