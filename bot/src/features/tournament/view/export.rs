//! A tournament's results as a file.

use saisho_rules::Side;
use serde::Serialize;

use super::words::button;
use crate::chat::{Document, Message, Role};
use crate::command::{TableFormat, TournamentExport};
use crate::domain::{Format, GameId, Named};
use crate::features::tournament::model::{Tournament, TournamentPhase};
use crate::features::tournament::pairing::{Pairing, Seed, Verdict};
use crate::play::view::audience::player_name;
use crate::text::{Locale, Text, say};

/// Scripts read this, so a name never changes.
#[derive(Serialize)]
struct Json<'a> {
    state: TournamentPhase,
    games: Vec<JsonGame<'a>>,
    standings: Vec<JsonStanding<'a>>,
}

#[derive(Serialize)]
struct JsonGame<'a> {
    round: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<GameId>,
    black: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    white: Option<&'a str>,
    over: bool,
    winner: Option<&'static str>,
}

#[derive(Serialize)]
struct JsonStanding<'a> {
    place: usize,
    player: &'a str,
    points: f64,
}

fn json(tournament: &Tournament, names: &[String]) -> Option<String> {
    let games = tournament.sheet.pairings.iter().map(|pairing| JsonGame {
        round: pairing.round,
        id: pairing.game,
        black: &names[pairing.black],
        white: pairing.white.map(|seed| &*names[seed]),
        over: pairing.verdict.is_some(),
        winner: pairing.verdict.and_then(Verdict::winner).map(Side::name),
    });
    let standings = tournament.standings().into_iter().map(|it| JsonStanding {
        place: it.place,
        player: &names[it.seed],
        points: it.points.value(),
    });
    serde_json::to_string_pretty(&Json {
        state: tournament.state,
        games: games.collect(),
        standings: standings.collect(),
    })
    .ok()
}

/// A spreadsheet would run a cell that starts like a formula.
fn as_text(name: &str) -> String {
    if name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{name}")
    } else {
        name.to_owned()
    }
}

fn csv(tournament: &Tournament, names: &[String]) -> Option<String> {
    let standings = tournament.standings();
    let result = |pairing: &Pairing, player: Seed| {
        let Some(opponent) = standings.iter().position(|it| Some(it.seed) == pairing.opponent_of(player)) else {
            return "bye".to_owned();
        };
        let letter = match pairing.verdict {
            None => "P",
            Some(Verdict::Draw) => "D",
            Some(Verdict::Void) => "V",
            Some(_) if pairing.winner() == Some(player) => {
                if pairing.is_forfeit {
                    "X"
                } else {
                    "W"
                }
            }
            Some(_) => {
                if pairing.is_forfeit {
                    "F"
                } else {
                    "L"
                }
            }
        };
        format!("{letter}{}", opponent + 1)
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer
        .write_record(["number", "place", "player", "points", "buchholz", "sonneborn_berger", "withdrawn", "results"])
        .ok()?;
    for (number, it) in (1_usize..).zip(&standings) {
        let results: Vec<String> = tournament.sheet.of(it.seed).map(|pairing| result(pairing, it.seed)).collect();
        let buchholz = (tournament.format() == Format::Swiss).then(|| it.buchholz.to_string());
        let sonneborn_berger = (tournament.format() != Format::Knockout).then(|| it.sonneborn_berger.to_string());
        let withdrawn = if tournament.sheet.is_out[it.seed] { "yes" } else { "no" };
        let name = as_text(&names[it.seed]);
        writer
            .serialize((
                number,
                it.place,
                name,
                it.points.to_string(),
                buchholz,
                sonneborn_berger,
                withdrawn,
                results.join(" "),
            ))
            .ok()?;
    }
    let text = String::from_utf8(writer.into_inner().ok()?).ok()?;
    // Without a byte order mark, Excel garbles any other letters.
    Some(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

pub fn message(locale: Locale, tournament: &Tournament, format: TableFormat) -> Option<Message> {
    let names: Vec<String> = tournament.players.iter().map(|player| player_name(locale, player).bare()).collect();
    let (text, other) = match format {
        TableFormat::Csv => (csv(tournament, &names)?, TableFormat::Json),
        TableFormat::Json => (json(tournament, &names)?, TableFormat::Csv),
    };
    let named_users = tournament.players.iter().map(|player| player.user.id.clone()).collect();
    let document =
        Some(Document { name: format!("tournament-{}.{}", tournament.id, format.name()), text, named_users });
    let in_other = TournamentExport { id: Some(tournament.id), format: Some(other) };
    let in_other = button(tournament, Role::Other, Text::words(other.name().to_uppercase()), in_other);
    let text = say!(locale, "tournament-export", name = Text::quote(&tournament.name), format = format.name());
    Some(Message { document, ..Message::private(text).with_buttons([in_other]) })
}
