//! A plain-text record, as it is and with its last line mended.
#![no_main]

use saisho_rules::record::{self, Details};

/// Makes the count and the checksum fit the lines above them, if those are spelled as the bot writes them.
fn mended(text: &str) -> Option<String> {
    let (head, _) = text.rsplit_once("End:")?;
    let summed = &head[head.find("Game:")?..];
    let count = summed.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count();
    let sum = summed.bytes().fold(0x811c_9dc5_u32, |sum, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    Some(format!("{head}End: {count} moves, checksum {sum:08x}\n"))
}

fn check(text: &str) {
    match record::read(text) {
        Ok(game) => {
            let again = record::read(&record::write(&game, ["", ""])).unwrap();
            assert_eq!((again.setup(), again.moves(), again.outcome()), (game.setup(), game.moves(), game.outcome()));
            record::kif_with(&game, &Details { names: [text.to_owned(), String::new()], ..Details::default() });
        }
        Err(error) => drop(error.to_string()),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text);
    mended(text).as_deref().map(check);
});
