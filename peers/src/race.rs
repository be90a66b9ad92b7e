//! Runs entrants in turn, so that a busy moment slows them all alike.

use std::time::{Duration, Instant};

use crate::Result;

pub const HEADING: &str = "| Task | Library | Fastest, ms | Median, ms | Speed, by median | Checked answer |\n\
                           |---|---|--:|--:|--:|---|";

pub struct Entrant<'a> {
    task: &'a str,
    library: &'a str,
    lap: Box<dyn Fn() -> Result<(Duration, String)> + 'a>,
}

impl<'a> Entrant<'a> {
    /// Only `work` is timed. `check` refuses a wrong answer, and describes a right one.
    pub fn new<T>(
        task: &'a str,
        library: &'a str,
        work: impl Fn() -> Result<T> + 'a,
        check: impl Fn(T) -> Result<String> + 'a,
    ) -> Self {
        let lap = move || {
            let start = Instant::now();
            let answer = std::hint::black_box(work()?);
            Ok((start.elapsed(), check(answer)?))
        };
        Self { task, library, lap: Box::new(lap) }
    }
}

/// Prints a row for each entrant, with its speed as a multiple of the first one's.
pub fn run(rounds: usize, entrants: &[Entrant]) -> Result<()> {
    let mut records = vec![(Vec::new(), String::new()); entrants.len()];
    // One round more than is counted, to fill each library's caches.
    for round in 0..=rounds {
        // Each takes its turn to go first.
        for index in (0..entrants.len()).map(|place| (place + round) % entrants.len()) {
            let Entrant { task, library, lap } = &entrants[index];
            let (time, answer) = lap().map_err(|error| format!("{task}, {library}: {error}"))?;
            records[index].0.extend((round > 0).then_some(time.as_secs_f64() * 1000.0));
            records[index].1 = answer;
        }
    }
    let mut first = None;
    for (Entrant { task, library, .. }, (mut times, answer)) in entrants.iter().zip(records) {
        times.sort_by(f64::total_cmp);
        let (fastest, median) = times.first().zip(times.get(rounds / 2)).ok_or("no rounds were run")?;
        let speed = *first.get_or_insert(*median) / median;
        println!("| {task} | {library} | {fastest:.2} | {median:.2} | {speed:.2}× | {answer} |");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn one_wrong_answer_in_any_round_stops_the_race() {
        let laps = Cell::new(0);
        let check = |lap| if lap == 2 { Err("wrong".into()) } else { Ok(String::new()) };
        let entrant = Entrant::new("task", "library", || Ok(laps.replace(laps.get() + 1)), check);
        assert_eq!(run(5, &[entrant]).unwrap_err().to_string(), "task, library: wrong");
        assert_eq!(laps.get(), 3);
    }
}
