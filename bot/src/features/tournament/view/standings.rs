//! A page of a tournament's standings: a picture, and the same facts in words.

use saisho_render::chart::Chart;

use super::words::{button, progress, title_in_picture};
use super::{bracket, crosstable};
use crate::chat::{Message, Picture, Role};
use crate::command::{TournamentExport, TournamentStandings};
use crate::domain::{Format, Named, PlayerId};
use crate::features::tournament::model::Tournament;
use crate::text::{Locale, Text, say};

/// Without a `page`, the one that the reader is on.
pub fn message(locale: Locale, tournament: &Tournament, reader: PlayerId, page: Option<usize>) -> Message {
    let (reader, format) = (tournament.seed_of(reader), tournament.format());
    let (page, lines, content) = match format {
        Format::Knockout => bracket::page(locale, tournament, reader, page),
        Format::RoundRobin | Format::Swiss => crosstable::page(locale, tournament, reader, page),
    };
    let key = |key| say!(locale, key, format = format.name());
    let chart = Chart {
        title: title_in_picture(locale, tournament),
        corner: progress(locale, tournament).plain(),
        footnote: key("standings-footnote").plain(),
        content,
    };
    let heading = say!(
        locale,
        "standings-heading",
        name = Text::quote(&tournament.name),
        id = tournament.id,
        progress = progress(locale, tournament)
    );
    let id = Some(tournament.id);
    let pages = page
        .buttons(locale, |page| TournamentStandings { id, page })
        .into_iter()
        .map(|page| page.at_revision(tournament.mark));
    let export =
        button(tournament, Role::Other, say!(locale, "button-results-file"), TournamentExport { id, format: None });
    Message::public(Text::lines([heading, lines, key("standings-legend"), page.footer(locale)]))
        .with_picture(Picture::chart(locale, chart, key("alt-standings")))
        .with_buttons(pages.chain([export]))
}
