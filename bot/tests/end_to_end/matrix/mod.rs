//! The binary against a real Synapse. `scripts/test` starts one; without it these tests are ignored.

mod admission;
mod club;
mod correspondence;
mod daily;
mod doctor;
mod encryption;
mod games;
mod harness;
mod inbox;
mod logins;
mod other_servers;
mod proxy;
mod reading;
mod reliability;
mod rooms;
mod secrets;
mod signing;
mod study;
mod taps;
mod threads;
mod typing;
mod upgrade;
