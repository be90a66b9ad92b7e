//! Names that are alike, blank or written from right to left.

use super::*;

impl World {
    /// A command from the user with the id `who`, who goes by `name`.
    pub async fn say_as(&self, at: &str, (who, name): (&str, &str), text: &str) -> Answer {
        self.say_with(at, who, text, |request| request.author.user.name = name.into()).await
    }

    /// The names on the ladder once a player of each name has joined it.
    async fn ladder_of(&self, names: &[&str]) -> Vec<String> {
        for (id, name) in names.iter().enumerate() {
            self.say_as(HALL, (&id.to_string(), name), "ladder join").await;
        }
        let spans = self.say(ADMIN, "ladder show").await.message.text.0;
        let name_in = |span| if let Span::Quote(name) | Span::Name { name, .. } = span { Some(name) } else { None };
        spans.into_iter().filter_map(name_in).collect()
    }
}

#[tokio::test]
async fn names_that_look_alike_get_numbers() {
    let names = [
        "sam",
        "sam",
        "s\u{200d}am\u{fe0f}",
        "sam (2)",
        "José",
        "Jose\u{301}",
        "a b",
        "a \u{a0}b",
        "\u{200b}",
        "\u{2800}",
    ];
    let shown = ["sam", "sam (2)", "sam (3)", "sam (2) (2)", "José", "José (2)", "a b", "a b (2)", "???", "??? (2)"];
    assert_eq!(World::new().await.ladder_of(&names).await, shown);
}

#[tokio::test]
async fn long_names_and_many_namesakes_stay_apart_in_a_list() {
    let long = ["Maximiliana von Wolkenstein I", "Maximiliana von Wolkenstein II"];
    assert_eq!(World::new().await.ladder_of(&long).await, ["Maximiliana von Wolkens…", "Maximiliana von Wol… (2)"]);
    let many = World::new().await.ladder_of(&["sam"; 15]).await;
    assert_eq!(std::collections::HashSet::<&String>::from_iter(&many).len(), 15);
}

#[tokio::test]
async fn namesakes_keep_their_numbers_on_boards_and_leaderboards_until_one_is_renamed() {
    let world = World::new().await;
    let (first, second) = (("1", "sam"), ("2", "sam"));
    world.say_as(HALL, first, "challenge shogi side:white").await;
    world.say_as(HALL, second, "accept").await;
    let board = world.say_as(HALL, second, "move 7g7f").await;
    assert_says(&board, "sam (2) (Black) played");
    assert!(board.picture.as_ref().unwrap().diagrams().unwrap().0.contains("sam (2)"));
    world.say_as(HALL, first, "move 3c3d").await;
    assert_says(&world.say_as(HALL, first, "resign").await, "sam resigned. sam (2) wins");
    for reader in [first, second] {
        assert_says(&world.say_as(HALL, reader, "leaderboard shogi").await, "#1 sam (2) ·");
    }
    world.say_as(HALL, ("2", "samuel"), "challenge").await;
    assert_says(&world.say_as(HALL, first, "leaderboard shogi").await, "#1 samuel ·");
}

#[tokio::test]
async fn namesakes_from_two_communities_are_told_apart_in_their_game() {
    let world = World::new().await;
    let (host, guest) = (("1", "sam"), ("2", "sam"));
    let invitation = world.say_as(HALL, host, "invite shogi side:black").await;
    world.say_as("abroad/hall", guest, &join_command(&invitation)).await;
    world.say_as(HALL, host, "move 7g7f").await;
    world.say_as("abroad/hall", guest, "move 3c3d").await;
    assert_says(&world.say_as(HALL, host, "resign").await, "sam resigned. sam (2) wins");
}

#[tokio::test]
async fn a_right_to_left_name_is_isolated_in_words_and_labels_but_not_in_files() {
    const ISOLATED: &str = "\u{200e}\u{2068}דן\u{2069}";
    let world = World::new().await;
    let dan = ("dan", "\u{202e}דן");
    world.say_as(HALL, dan, "ladder join").await;
    let ladder = world.say("ann", "ladder join").await;
    assert_says(&ladder, &format!("#1 {ISOLATED} ·"));
    world.press("ann", &ladder, &format!("Challenge {ISOLATED}")).await;
    let record = world.say("ann", "export").await.message.document.unwrap().text;
    assert!(record.contains(": דן\n"), "{record}");
}
