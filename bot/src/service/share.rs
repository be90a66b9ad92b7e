//! `/export` and `/cube`: things to take away from the chat.

use rand::prelude::*;
use saisho_rules::cube::Cube;
use saisho_rules::{Game, GameKind, Setup, Side};

use super::call::{Call, Result, name_of};
use super::terms;
use crate::chat::{Action, Document, Message, Picture, Role};
use crate::command::Invocation;
use crate::model::Post;
use crate::text::{games, say};

pub async fn export(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let contest = call.game_to_share(command).await?;
    let (words, id, game) = (call.words, contest.id, &contest.game);
    let names = Side::BOTH.map(|side| name_of(words, &contest, side).plain());
    let names = [names[0].as_str(), names[1].as_str()];
    let kif = saisho_rules::record::kif(game, names);
    let other_formats = if kif.is_some() { &["text", "kif", "kifu"][..] } else { &[] };
    let format = ["kif", "kifu"].into_iter().find(|format| command.get("format") == Some(format)).unwrap_or("text");
    let (extension, text) = match format {
        "text" => ("txt", saisho_rules::record::write(game, names)),
        _ => (format, kif.ok_or_else(|| say!(words, "export-no-kif", game = games::name(words, game.kind())))?),
    };
    let buttons = other_formats.iter().filter(|other| **other != format).map(|other| {
        Action::new(
            Role::Other,
            say!(words, "button-export-as", format = *other),
            format!("export id:{id} format:{other}"),
        )
    });
    let mut message = Message::private(say!(words, "export", id = id, format = format)).with_buttons(buttons);
    message.document = Some(Document { name: format!("{}-{id}.{extension}", game.kind()), text });
    Ok(call.answer(message))
}

/// The cube that the command names: a game's, the one typed, or the community's usual one.
async fn cube_to_print(call: &mut Call<'_>, command: &Invocation) -> Result<(GameKind, Option<Cube>)> {
    if command.game_id().is_some() {
        let game = call.game_to_share(command).await?.game;
        return Ok((game.kind(), game.setup().cube));
    }
    let usual = Some(call.usual_game()).filter(|kind| kind.has_cubes()).unwrap_or(GameKind::Saisho);
    let mut setup = Setup::new(command.get("game").and_then(GameKind::from_name).unwrap_or(usual));
    if setup.kind.has_cubes() {
        let (typed, mut chance) = (command.get("cube").or(call.community.get("cube")), call.chance());
        let named = typed.map_or(Ok(Some(Cube::CLASSIC)), |typed| terms::read_cube(call, typed))?;
        setup.cube = named.or_else(|| saisho_engine::fair_cube(&setup, || chance.random()));
        Game::new(&setup).map_err(|error| games::explain_setup(call.words, &error))?;
    }
    Ok((setup.kind, setup.cube))
}

pub async fn paper_cube(call: &mut Call<'_>, command: &Invocation) -> Result<Vec<Post>> {
    let (words, (kind, cube)) = (call.words, cube_to_print(call, command).await?);
    let game = games::name(words, kind);
    let cube = cube.ok_or_else(|| say!(words, "paper-cube-none", game = game.clone()))?;
    let text = say!(words, "paper-cube", game = game.clone(), code = cube.to_string());
    let alt = say!(words, "alt-paper-cube", game = game, code = cube.to_string());
    Ok(call.answer(Message::private(text).with_picture(Picture::paper_cube(words, kind, cube, alt))))
}
