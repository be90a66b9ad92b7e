//! A page of a tournament's standings: a picture, and the same facts in words.

use saisho_render::chart::Chart;

use super::words::{button, progress, title_in_picture};
use super::{bracket, crosstable};
use crate::chat::{Message, Picture, Role};
use crate::command::{TournamentExport, TournamentStandings};
use crate::domain::pairing::Format;
use crate::domain::{Named, PlayerId, Tournament};
use crate::text::{Text, Words, say};

/// Without a `page`, the one that the reader is on.
pub fn message(words: Words, tournament: &Tournament, reader: PlayerId, page: Option<usize>) -> Message {
    let (reader, format) = (tournament.seed_of(reader), tournament.format());
    let (page, lines, content) = match format {
        Format::Knockout => bracket::page(words, tournament, reader, page),
        Format::RoundRobin | Format::Swiss => crosstable::page(words, tournament, reader, page),
    };
    let key = |key| say!(words, key, format = format.name());
    let chart = Chart {
        title: title_in_picture(words, tournament),
        corner: progress(words, tournament).plain(),
        footnote: key("standings-footnote").plain(),
        content,
    };
    let heading = say!(
        words,
        "standings-heading",
        name = Text::quote(&tournament.name),
        id = tournament.id,
        progress = progress(words, tournament)
    );
    let id = Some(tournament.id);
    let pages = page
        .buttons(words, |page| TournamentStandings { id, page })
        .into_iter()
        .map(|page| page.at_revision(tournament.mark));
    let export =
        button(tournament, Role::Other, say!(words, "button-results-file"), TournamentExport { id, format: None });
    Message::public(Text::lines([heading, lines, key("standings-legend"), page.footer(words)]))
        .with_picture(Picture::chart(words, chart, key("alt-standings")))
        .with_buttons(pages.chain([export]))
}
