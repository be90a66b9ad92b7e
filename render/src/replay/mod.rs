//! A whole game as an animated GIF.

mod plan;
mod shrink;
mod writer;

use saisho_rules::{Game, Move, Side};

use self::plan::Plan;
use self::shrink::Shrinker;
use self::writer::GifWriter;
use crate::cubes::{self, Motion};
use crate::raster::canvas::Canvas;
use crate::raster::scale::{self, MIN_WIDTH};
use crate::{Cards, RenderError, View};

/// Draws the game as a looping GIF from one seat, Black's if the view names none, and holds the last position.
///
/// A finished game is shown without fog, and a running one keeps it. The file is under 8 MB for any game:
/// the longer the game, the fewer frames a cube takes to turn. Past 50 moves (40 in Bushi) the nets beside the
/// board stand still until the end, and past 400 the pictures are half size.
pub fn gif(game: &Game, view: &View) -> Result<Vec<u8>, RenderError> {
    replay(game, view, None)
}

/// [`gif()`], scaled in proportion to a width from 100 pixels up to that of a still picture.
pub fn gif_at_width(game: &Game, view: &View, width: u32) -> Result<Vec<u8>, RenderError> {
    replay(game, view, Some(width))
}

fn frame(game: &Game, view: &View) -> Result<Canvas, RenderError> {
    if game.kind().has_cubes() { Ok(cubes::frame(&crate::scene(game, view)?)) } else { crate::picture(game, view) }
}

fn replay(game: &Game, view: &View, width: Option<u32>) -> Result<Vec<u8>, RenderError> {
    let view = View { seat: view.seat.or(Some(Side::Black)), selected: None, cards: Cards::Hidden, ..view.clone() };
    let last = frame(game, &view)?;
    let full_width = last.area().width as u32;
    let width = width.unwrap_or_else(|| Plan::usual_width(game.moves().len(), full_width));
    // Never enlarge a replay: it would show no more detail, and would lose frames to the file size limit.
    scale::check_width(width, MIN_WIDTH..=full_width)?;
    let mut shrinker = Shrinker::new(width as i32);
    let last = shrinker.shrink(last);
    let plan = Plan::new(game.kind(), game.moves().len(), last.area());
    let mut writer = GifWriter::new(last.area()).map_err(encode_error)?;
    if !game.moves().is_empty() {
        frames_before_last(game, &view, &plan, |picture, delay, limit| {
            writer.show(shrinker.shrink(picture), delay, limit).map_err(encode_error)
        })?;
    }
    writer.show(last, Plan::RESULT, usize::MAX).map_err(encode_error)?;
    writer.finish().map_err(encode_error)
}

/// Calls `show` with every frame but the last, its delay, and the file size that must not be exceeded by adding it.
fn frames_before_last(
    game: &Game,
    view: &View,
    plan: &Plan,
    mut show: impl FnMut(Canvas, u16, usize) -> Result<(), RenderError>,
) -> Result<(), RenderError> {
    let mut setup = game.setup().clone();
    setup.fog = game.is_fogged();
    let mut replayed = Game::new(&setup).map_err(encode_error)?;
    let has_cubes = game.kind().has_cubes();
    let still_nets =
        if has_cubes && !plan.live_nets { Some(cubes::StillNets::new(crate::scene(&replayed, view)?)) } else { None };
    let mut still = frame(&replayed, view)?;
    show(still.clone(), Plan::OPENING, usize::MAX)?;
    for (played, &chosen) in (1..).zip(game.moves()) {
        let before = (has_cubes && plan.animation_frames > 0).then(|| crate::scene(&replayed, view)).transpose()?;
        replayed.play(chosen).map_err(encode_error)?;
        if let (Some(before), Move::Cube(chosen)) = (before, chosen)
            && let Some(motion) = Motion::new(still, before, chosen, &crate::scene(&replayed, view)?)
        {
            for frame in 1..=plan.animation_frames {
                let progress = f32::from(frame) / f32::from(plan.animation_frames + 1);
                show(motion.at(progress), plan.step, plan.animation_limit(played))?;
            }
        }
        if played == game.moves().len() {
            break;
        }
        still = frame(&replayed, view)?;
        if let Some(nets) = &still_nets {
            nets.cover(&mut still);
        }
        show(still.clone(), plan.pause, plan.limit(played))?;
    }
    Ok(())
}

fn encode_error(error: impl std::error::Error + Send + Sync + 'static) -> RenderError {
    RenderError::Encode(error.into())
}
