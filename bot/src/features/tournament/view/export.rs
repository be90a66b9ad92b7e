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

/// Scripts read this, so do not rename its fields.
#[derive(Serialize)]
struct Json<'a> {
    state: TournamentPhase,
    starts: Option<String>,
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
    let starts = tournament.starts_at.map(|at| at.to_utc().strftime("%FT%TZ").to_string());
    let json = Json { state: tournament.state, starts, games: games.collect(), standings: standings.collect() };
    serde_json::to_string_pretty(&json).ok()
}

/// Escapes a name that a spreadsheet would run as a formula.
fn escape_formula(name: &str) -> String {
    let is_formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}

fn csv(tournament: &Tournament, names: &[String]) -> Option<String> {
    let standings = tournament.standings();
    let result = |pairing: &Pairing, player: Seed| {
        let Some(opponent) = standings.iter().position(|it| Some(it.seed) == pairing.opponent_of(player)) else {
            return "bye".to_owned();
        };
        let has_won = pairing.winner() == Some(player);
        let letter = match pairing.verdict {
            None => "P",
            Some(Verdict::Draw) => "D",
            Some(Verdict::Void) => "V",
            Some(_) if has_won && pairing.is_forfeit => "X",
            Some(_) if has_won => "W",
            Some(_) if pairing.is_forfeit => "F",
            Some(_) => "L",
        };
        format!("{letter}{}", opponent + 1)
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = ["number", "place", "player", "points", "buchholz", "sonneborn_berger", "withdrawn", "results"];
    writer.write_record(header).ok()?;
    for (number, it) in (1_usize..).zip(&standings) {
        let results: Vec<String> = tournament.sheet.of(it.seed).map(|pairing| result(pairing, it.seed)).collect();
        let buchholz = (tournament.format() == Format::Swiss).then(|| it.buchholz.to_string());
        let sonneborn_berger = (tournament.format() != Format::Knockout).then(|| it.sonneborn_berger.to_string());
        let withdrawn = if tournament.sheet.is_out[it.seed] { "yes" } else { "no" };
        let name = escape_formula(&names[it.seed]);
        let points = it.points.to_string();
        let row = (number, it.place, name, points, buchholz, sonneborn_berger, withdrawn, results.join(" "));
        writer.serialize(row).ok()?;
    }
    let text = String::from_utf8(writer.into_inner().ok()?).ok()?;
    // Without a byte order mark, Excel garbles non-ASCII letters.
    Some(if text.is_ascii() { text } else { format!("\u{feff}{text}") })
}

pub fn message(locale: Locale, tournament: &Tournament, format: TableFormat) -> Option<Message> {
    let names: Vec<String> = tournament.players.iter().map(|player| player_name(locale, player).bare()).collect();
    let (text, other) = match format {
        TableFormat::Csv => (csv(tournament, &names)?, TableFormat::Json),
        TableFormat::Json => (json(tournament, &names)?, TableFormat::Csv),
    };

    let document = Some(Document { name: format!("tournament-{}.{}", tournament.id, format.name()), text });
    let in_other = TournamentExport { id: Some(tournament.id), format: Some(other) };
    let in_other = button(tournament, Role::Other, Text::words(other.name().to_uppercase()), in_other);
    let text = say!(locale, "tournament-export", name = tournament.title(), format = format.name());
    Some(Message { document, ..Message::private(text).naming(&tournament.players).with_buttons([in_other]) })
}
