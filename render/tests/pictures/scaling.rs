//! Pictures as `image` buffers, and at other widths.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, RgbImage};
use saisho_render::{RenderError, View, gif, gif_at_width, png, rgb_image, rgb_image_at_width};
use saisho_rules::{Game, GameKind, Setup, Side};

use crate::support;

fn saisho() -> Game {
    Game::replay(&Setup::new(GameKind::Saisho), ["*3w"]).unwrap()
}

/// How far a channel is from the same one in the other picture, on average.
fn difference(a: &RgbImage, b: &RgbImage) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>() / a.len()
}

#[test]
fn the_buffer_holds_the_pixels_of_the_png() {
    for &kind in GameKind::ALL {
        let game = Game::new(&Setup::new(kind)).unwrap();
        let view = View::default();
        assert!(rgb_image(&game, &view).unwrap() == support::decode(&png(&game, &view).unwrap()), "{kind}");
    }
}

#[test]
fn a_scaled_picture_keeps_its_proportions() {
    for size in [(100, 113), (400, 450), (856, 964), (1712, 1928)] {
        assert_eq!(rgb_image_at_width(&saisho(), &View::default(), size.0).unwrap().dimensions(), size);
    }
}

#[test]
fn a_scaled_replay_has_every_frame_and_ends_on_the_scaled_picture() {
    let game = Game::replay(&Setup::new(GameKind::Bushi), ["*1s"]).unwrap();
    let mut view = View::default();
    (view.seat, view.cards) = (Some(Side::Black), saisho_render::Cards::Hidden);
    let frames = |file| GifDecoder::new(Cursor::new(file)).unwrap().into_frames().collect_frames().unwrap();
    let full = gif(&game, &view).unwrap();
    assert!(gif_at_width(&game, &view, 856).unwrap() == full);
    let count = frames(full).len();
    // Exactly half the width takes a separate code path.
    for width in [400, 428] {
        let mut frames = frames(gif_at_width(&game, &view, width).unwrap());
        assert_eq!(frames.len(), count);
        let last = DynamicImage::from(frames.pop().unwrap().into_buffer()).into_rgb8();
        assert!(difference(&last, &rgb_image_at_width(&game, &view, width).unwrap()) < 4, "{width}");
    }
}

#[test]
fn a_width_out_of_range_is_refused_with_the_range() {
    let game = saisho();
    let view = View::default();
    for width in [0, 99, 4001, u32::MAX] {
        let refusal = rgb_image_at_width(&game, &view, width);
        assert!(matches!(refusal, Err(RenderError::Width { allowed, .. }) if allowed == (100..=4000)));
    }
    for width in [0, 99, 857] {
        let refusal = gif_at_width(&game, &view, width);
        assert!(matches!(refusal, Err(RenderError::Width { allowed, .. }) if allowed == (100..=856)));
    }
}
