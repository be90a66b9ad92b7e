//! The subcommands that take a position.

use image::ImageFormat;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

/// Standard output if it succeeds, and standard error if not. Arguments are split at `|` or else at spaces.
async fn run_in(folder: &TempDir, arguments: &str) -> Result<String, String> {
    let separator = if arguments.contains('|') { '|' } else { ' ' };
    let output = saisho(folder.path()).args(arguments.split_terminator(separator)).output().await.unwrap();
    assert!(!folder.path().join("saisho.db").exists());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

async fn run(arguments: &str) -> Result<String, String> {
    run_in(&TempDir::new().unwrap(), arguments).await
}

async fn json(arguments: &str) -> Value {
    serde_json::from_str(&run(arguments).await.unwrap()).unwrap()
}

#[tokio::test]
async fn inspect_solve_and_perft_print_what_they_promise() {
    assert_eq!(
        json("inspect saisho *3w").await,
        json!({"position": "3w", "turn": "white", "legal": ["front", "right", "rotate"], "checks": {"black": 0, "white": 1}, "result": null})
    );
    assert_eq!(json("inspect saisho 4n rotate").await["result"], json!({"winner": "white", "reason": "no-move"}));
    assert_eq!(json("inspect saisho --length 1 2e").await["result"], json!({"winner": null, "reason": "checks"}));
    let solved = json("solve saisho *3w").await;
    assert_eq!(solved, json!({"front": "win in 1", "right": "loss in 2", "rotate": "loss in 6"}));
    assert_eq!(json("solve saisho --cube Tn-Fn-Re-Rn-Fn-Lw").await["*6n"], "draw");
    assert_eq!(json("solve saisho 2e rotate").await, json!({}));
    assert_eq!(run("perft --depth 6 saisho").await.unwrap(), "511\n");
    assert!(run("completions bash").await.unwrap().contains("--record"));
}

#[tokio::test]
async fn a_record_of_any_format_or_a_handicap_gives_its_position() {
    let folder = TempDir::new().unwrap();
    let expected = run("inspect shogi --handicap bishop 3c3d 7g7f").await.unwrap();
    assert!(expected.contains("lnsgkgsnl/1r7/pppppp1pp/"));
    for (name, text) in [("a.ki2", "手合割：角落ち\r\n△３四歩 ▲７六歩\r\n"), ("a.csa", "PI22KA\n-\n-3334FU\n+7776FU\n")]
    {
        std::fs::write(folder.path().join(name), encoding_rs::SHIFT_JIS.encode(text).0).unwrap();
        assert_eq!(run_in(&folder, &format!("inspect --record {name}")).await.unwrap(), expected);
    }
    assert!(run("inspect shogi --handicap queen").await.unwrap_err().contains("the handicaps are lance, "));
}

#[tokio::test]
async fn render_writes_a_png() {
    let folder = TempDir::new().unwrap();
    let mut pictures = Vec::new();
    for arguments in ["render saisho 6e --out a.png", "render --out a.png --seat black saisho 6e"] {
        run_in(&folder, arguments).await.unwrap();
        pictures.push(std::fs::read(folder.path().join("a.png")).unwrap());
    }
    assert_png(&pictures[0]);
    assert_ne!(pictures[0], pictures[1]);
}

#[tokio::test]
async fn render_writes_the_format_that_the_name_ends_in_at_any_width() {
    let folder = TempDir::new().unwrap();
    for (option, size) in [("", (856, 1046)), ("--width 400", (400, 489))] {
        let mut png = None;
        // How far a channel may be from the PNG's, on average.
        for (name, format, tolerance) in [
            ("a.png", ImageFormat::Png, 0),
            ("a.webp", ImageFormat::WebP, 0),
            ("a.jpg", ImageFormat::Jpeg, 4),
            ("a.JPEG", ImageFormat::Jpeg, 4),
            ("a.gif", ImageFormat::Gif, 4),
        ] {
            run_in(&folder, &format!("render shogi --out {name} {option}")).await.unwrap();
            let bytes = std::fs::read(folder.path().join(name)).unwrap();
            let pixels = image::load_from_memory_with_format(&bytes, format).unwrap().into_rgb8();
            assert_eq!(pixels.dimensions(), size, "{name} {option}");
            let png = png.get_or_insert_with(|| pixels.clone());
            let difference: usize = pixels.iter().zip(png.iter()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
            assert!(difference <= tolerance * pixels.len(), "{name} {option}");
        }
    }
}

#[tokio::test]
async fn bad_input_fails_with_its_cause() {
    for (arguments, cause) in [
        ("", "DISCORD_TOKEN"),
        ("backup copy.db", "there is no database"),
        ("inspect chess", "the games are saisho"),
        ("inspect saisho --cube Tn", "six faces"),
        ("inspect saisho --length 0", "from 1 to 1000"),
        ("inspect saisho 2w front front", "move 3 (front): it would undo"),
        ("solve saisho 2e rotate left", "the game is over"),
        ("render saisho --out no/such/folder.png", "cannot write no/such/folder.png"),
        ("render saisho --out a.bmp", "must end in .png, .webp, .jpg, .jpeg or .gif"),
        ("render saisho --out a.png --width 0", "from 100 to 4000 pixels, not 0"),
        ("render saisho --out a.jpg --width 4001", "from 100 to 4000 pixels, not 4001"),
        ("render saisho --out a.gif --width 900", "from 100 to 856 pixels, not 900"),
        ("render saisho --out a.png --width wide", "--width"),
        ("inspect --record nowhere.txt", "cannot read nowhere.txt"),
        ("inspect --record - --fog", "cannot be used with"),
    ] {
        let error = run(arguments).await.unwrap_err();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_table_larger_than_the_system_allows_gets_a_message() {
    let capped = r#"ulimit -v 1000000; printf 'setoption name USI_Hash value 4096\nisready\nquit\n' | "$0" usi"#;
    let mut shell = tokio::process::Command::new("sh");
    let output = shell.args(["-c", capped, env!("CARGO_BIN_EXE_saisho")]).output().await.unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && said.contains("stays at 16") && said.contains("readyok"), "{output:?}");
}

#[tokio::test]
async fn inspect_takes_a_problem_with_one_king() {
    let inspected = json("inspect|shogi|--sfen|4k4/9/4P4/9/9/9/9/9/9 b G|G*5b").await;
    assert_eq!(inspected["result"], json!({"winner": "black", "reason": "checkmate"}));
}
