//! Many games at once, through kills and Discord's failures, and then an audit. See `docs/reliability.md`.

mod audit;
mod driver;
mod forgeries;
mod players;
mod scripts;
mod shown;
mod stored;
mod tournaments;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} must be a number")))
}

#[tokio::test]
async fn nothing_is_lost_or_done_twice() {
    let kills = setting("FAULT_KILLS", 8);
    let seed = setting("FAULT_SEED", 1);
    println!("seed: {seed}");
    let began = std::time::Instant::now();
    let mut driver = driver::Driver::new(seed, setting("FAULT_SLOW", 0) > 0).await;
    let evidence = driver.run(kills).await;
    let report = audit::audit(&evidence);
    for (what, count) in driver.tally.0.iter().chain(&report.tally.0) {
        println!("{count:>7}  {what}");
    }
    println!("{:>7}  seconds", began.elapsed().as_secs());
    assert!(report.findings.is_empty(), "{:#?}", report.findings);
    forgeries::assert_each_is_found(&evidence);
    forgeries::assert_a_repeat_in_words_passes(&evidence);
}

/// How often each thing happened.
#[derive(Default)]
struct Tally(std::collections::BTreeMap<String, usize>);

impl Tally {
    fn add(&mut self, what: &str, count: usize) {
        *self.0.entry(what.to_owned()).or_default() += count;
    }
}
