//! Making a move of shogi from menus.

use super::*;

#[tokio::test]
async fn any_move_is_two_choices_at_most_and_a_capture_shows_as_one() {
    let world = World::new().await;
    let board = world.play("shogi", "7g7f 3c3d").await;
    assert!(labels(&board).contains(&"Pawn 2g → 2f"));
    let squares = world.press("ann", &board, "Bishop 8h").await;
    for label in
        ["5e", "3c, promote", "3c, do not promote", "2b, takes Bishop, promote", "2b, takes Bishop, do not promote"]
    {
        assert!(labels(&squares).contains(&label), "{:?}", labels(&squares));
    }
    assert_says(&world.press("ann", &squares, "2b, takes Bishop, promote").await, "Bx2b+");
}

#[tokio::test]
async fn japanese_notation_names_squares_in_japanese_in_menus_and_pictures() {
    let world = World::playing("shogi", "").await;
    let picture = async || world.say("ann", "view").await.file(&Owner::default()).await.unwrap().bytes;
    let western = picture().await;
    world.say("ann", "settings notation:japanese").await;
    let squares = world.press("ann", &world.say("ann", "view").await, "Rook ２八").await;
    assert!(labels(&squares).contains(&"７八"));
    assert_ne!(picture().await, western);
}

#[tokio::test]
async fn a_lesson_names_squares_as_its_picture_does() {
    let world = World::new().await;
    assert_says(&world.say("ann", "learn shogi").await, "pawn on 7g to 7f.");
    world.say("ann", "settings notation:japanese").await;
    assert_says(&world.say("ann", "learn shogi").await, "pawn on ７七 to ７六.");
}
