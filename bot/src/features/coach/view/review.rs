//! Where a finished game turned, and what was better.

use saisho_rules::{Game, Move};

use crate::chat::{Action, Message, Picture, Role};
use crate::command;
use crate::domain::{Player, record};
use crate::features::coach::findings::{Review, TurningPoint, describe};
use crate::games::{self, Mode};
use crate::play::view::audience::{Audience, title};
use crate::play::view::buttons;
use crate::play::view::page::Page;
use crate::play::view::picture::Scene;
use crate::text::{Text, say};

/// The summary lists the last few, which are those that decided the game. The buttons reach them all.
const MOST_LISTED: usize = 5;
/// Of a line in words. The picture has more.
const MOST_MOVES_TOLD: usize = 4;

/// The position before a turning point, and what is said of it.
fn tell(audience: &Audience, point: &TurningPoint) -> Option<(Game, Text)> {
    let Audience { locale, hosted, .. } = *audience;
    let before = record::revealed_after(&hosted.game, point.index)?;
    let label = |chosen: Move| games::narrator(locale, &before).choice(chosen).label;
    let text = say!(
        locale,
        "review-point",
        number = point.index + 1,
        player = audience.name(before.turn()),
        played = label(*hosted.game.moves().get(point.index)?),
        as_played = describe(locale, point.as_played),
        better = label(before.read_move(&point.better).ok()?),
        with_better = describe(locale, point.with_better),
    );
    let cost = point.with_better.lead().zip(point.as_played.lead()).filter(|_| hosted.is_race());
    let cost = cost.map(|(best, played)| say!(locale, "race-review-cost", checks = best.abs_diff(played)));
    Some((before, Text::sentences([text, cost.unwrap_or_default()])))
}

/// The position before a turning point, and what is said of that picture. In Saisho it has the two cards.
fn illustrate(audience: &Audience, before: &Game, point: &TurningPoint, reader: Option<&Player>) -> (Picture, Text) {
    let Audience { locale, hosted, .. } = *audience;
    let mut scene = Scene::new(before, before.turn(), reader).of(locale, hosted).marking(&point.better);
    let Some([_, best]) = &point.lines else {
        return (scene.picture(locale), say!(locale, "review-picture", number = point.index + 1));
    };
    scene.style.comparison.clone_from(&point.lines);
    (
        scene.picture(locale),
        say!(locale, "review-line", number = point.index + 1, line = line_in_words(audience, before, best)),
    )
}

/// "ann Rotate +2 → bob Roll left". Each player's left is their own.
fn line_in_words(audience: &Audience, before: &Game, line: &[String]) -> Text {
    let locale = audience.locale;
    let mode = Mode::of(audience.hosted);
    let mut game = before.clone();
    let told = line.iter().take(MOST_MOVES_TOLD).map_while(|written| {
        let chosen = game.read_move(written).ok()?;
        let label = games::previewing_narrator(locale, &game, mode.preview()).choice(chosen).label;
        let told = Text::join([audience.name(game.turn()), label], ": ");
        game.play(chosen).ok()?;
        mode.play_forced_moves(&mut game);
        Some(told)
    });
    Text::join(told.chain((line.len() > MOST_MOVES_TOLD).then(|| Text::words("…"))), " → ")
}

pub fn summary(audience: &Audience, review: &Review) -> Message {
    let Audience { locale, hosted, .. } = *audience;
    let (points, is_exact) = (&review.turning_points, review.evaluations.is_empty());
    let listed: Vec<(usize, &TurningPoint)> =
        (1..).zip(points).skip(points.len().saturating_sub(MOST_LISTED)).collect();
    let told: Vec<(Game, Text)> = listed.iter().filter_map(|(_, point)| tell(audience, point)).collect();
    let heading = say!(locale, "review-heading", id = hosted.id, game = title(locale, hosted), exact = is_exact);
    let key = if hosted.is_race() { "race-review-count" } else { "review-count" };
    let count = say!(locale, key, count = points.len(), cut = points.len() > listed.len(), listed = listed.len());

    // The graph's marks have these numbers.
    let numbered = (1..).zip(&told).map(|(mark, (_, text))| match is_exact {
        true => text.clone(),
        false => Text::sentences([Text::words(format!("({mark})")), text.clone()]),
    });
    let lines = [heading, count].into_iter().chain(numbered);
    let mut message = Message::public(Text::lines(lines));
    match told.last().zip(points.last()) {
        _ if !is_exact => {
            let marked = listed.iter().map(|(_, point)| point.index + 1).collect();
            let alt = say!(locale, "alt-evaluations", moves = hosted.game.moves().len());
            message.picture = Some(Picture::evaluations(locale, review.evaluations.clone(), marked, alt));
        }
        Some(((before, _), point)) => {
            let (picture, caption) = illustrate(audience, before, point, None);
            (message.text, message.picture) = (Text::lines([message.text, caption]), Some(picture));
        }
        None => {}
    }
    message.with_buttons(
        listed
            .iter()
            .map(|(number, point)| {
                let label = say!(locale, "button-see-move", number = point.index + 1);
                Action::new(Role::Other, label, command::Review { id: Some(hosted.id), page: Some(*number) })
            })
            .chain([buttons::study(locale, hosted.id)]),
    )
}

/// One turning point with its picture, counted from 1.
pub fn page(audience: &Audience, review: &Review, number: usize, reader: Option<&Player>) -> Option<Message> {
    let (locale, pages) = (audience.locale, review.turning_points.len());
    let number = number.min(pages);
    let point = review.turning_points.get(number.checked_sub(1)?)?;
    let (before, text) = tell(audience, point)?;
    let heading = say!(locale, "review-page", id = audience.hosted.id, page = number, pages = pages);
    let show = |page| command::Review { id: Some(audience.hosted.id), page };
    let (picture, caption) = illustrate(audience, &before, point, reader);
    let message = Message::private(Text::lines([heading, text, caption]))
        .with_picture(picture)
        .with_buttons(Page::new(Some(number), pages, 1).buttons(locale, show));
    Some(message)
}
