//! The real binary against a stand-in with Discord's delays and limits. Arguments pick scenarios by name.

#[path = "../common/mod.rs"]
mod common;
mod crowds;
mod long_work;
mod reports;

use futures_util::FutureExt;

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let scenarios = [
        ("presses", crowds::presses().boxed_local()),
        ("uploads", crowds::slow_uploads().boxed_local()),
        ("replays", crowds::replays().boxed_local()),
        ("forbidden", crowds::forbidden_channels().boxed_local()),
        ("reminders", crowds::reminders().boxed_local()),
        ("expiry", crowds::mass_expiry().boxed_local()),
        ("computers", crowds::computers_in_one_channel().boxed_local()),
        ("records", long_work::large_server().boxed_local()),
        ("reports", reports::leaderboards_and_profiles().boxed_local()),
        ("log", long_work::log_per_move().boxed_local()),
    ];
    for (name, scenario) in scenarios {
        if asked.is_empty() || asked.iter().any(|asked| asked == name) {
            println!("{name}");
            scenario.await;
        }
    }
}
