//! The scene in a few lines of text, for a small terminal: top faces and where each move leads, with no net.

use saisho_rules::cube::Direction;

use super::card::Card;
use super::cube_view::CubeView;
use super::diagram::{arrow, facet_name, labelled_faces, legend};
use super::scene::Scene;
use crate::art::Figure;
use crate::locale;
use crate::words::Message;

const FACES_IN_A_ROW: usize = 6;
const DROPS_IN_A_ROW: usize = 5;
const DROP_COLUMNS: usize = 15;

pub(crate) fn diagram(scene: &Scene) -> String {
    let owners = if scene.figure == Figure::Emperor { vec![&scene.near] } else { vec![&scene.far, &scene.near] };
    let mut faces = Vec::new();
    for owner in owners {
        let label = match scene.figure {
            Figure::Emperor => Message::Top.text(scene.language),
            Figure::Samurai => crate::words::side(scene.language, owner.side),
        };
        faces.extend(owner.cube.top().map(|top| (label, top)));
        if let CubeView::Solid(solid) = &owner.cube {
            faces.extend(solid.facets()[1..].iter().map(|&(facet, face)| (facet_name(facet, scene.language), face)));
        }
    }
    let (drops, turns): (Vec<&Card>, Vec<&Card>) = scene.cards.iter().partition(|card| card.is_drop());
    faces.extend(turns.iter().map(|card| (card.name.clone(), card.face)));
    let mut lines: Vec<String> = labelled_faces(scene.figure, &faces, FACES_IN_A_ROW).lines().collect();
    let weapon = if scene.figure == Figure::Emperor { '*' } else { '+' };
    for row in drops.chunks(DROPS_IN_A_ROW) {
        let entry = |Card { name, face, .. }: &&Card| {
            let aimed = Direction::ALL.into_iter().filter(|&edge| face.weapon.points(face.look, edge));
            let entry = format!("{name}: {} {weapon}{}", arrow(face.look), aimed.map(arrow).collect::<String>());
            format!("{entry}{}", " ".repeat(DROP_COLUMNS.saturating_sub(locale::columns(&entry))))
        };
        lines.push(row.iter().map(entry).collect::<String>().trim_end().to_owned());
    }
    lines.push(legend(scene));
    lines.join("\n")
}
