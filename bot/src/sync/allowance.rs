//! A semaphore that never waits, with a limit for each holder as well as in total.

use std::collections::HashMap;
use std::sync::Mutex;

use super::lock;

pub struct Allowance {
    total_limit: usize,
    holder_limit: usize,
    /// The number of permits held in total, and by each holder.
    held: Mutex<(usize, HashMap<String, usize>)>,
}

/// Released when it is dropped.
pub struct Permit<'a> {
    allowance: &'a Allowance,
    holder: &'a str,
}

impl Allowance {
    pub fn new(total_limit: usize, holder_limit: usize) -> Self {
        Self { total_limit, holder_limit, held: Mutex::default() }
    }

    pub fn take<'a>(&'a self, holder: &'a str) -> Option<Permit<'a>> {
        let (total, holders) = &mut *lock(&self.held);
        if *total >= self.total_limit || holders.get(holder).is_some_and(|held| *held >= self.holder_limit) {
            return None;
        }
        *total += 1;
        *holders.entry(holder.to_owned()).or_default() += 1;
        Some(Permit { allowance: self, holder })
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        let (total, holders) = &mut *lock(&self.allowance.held);
        *total -= 1;
        match holders.get_mut(self.holder) {
            Some(held) if *held > 1 => *held -= 1,
            _ => drop(holders.remove(self.holder)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_holder_cannot_take_it_all() {
        let allowance = Allowance::new(3, 2);
        let mut held = ["ann", "ann", "ann", "bob", "cat"].map(|holder| allowance.take(holder));
        assert_eq!(held.each_ref().map(Option::is_some), [true, true, false, true, false]);
        held[0] = None;
        assert!(allowance.take("ann").is_some());
    }
}
