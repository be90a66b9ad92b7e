//! Starts the bot, which is the library beside this file.

fn main() -> std::process::ExitCode {
    saisho::main()
}
