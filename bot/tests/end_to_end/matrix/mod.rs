//! The binary against a real Synapse. `scripts/test` starts one; without it these tests are ignored.

mod club;
mod correspondence;
mod doctor;
mod encryption;
mod games;
mod harness;
mod inbox;
mod logins;
mod proxy;
mod reading;
mod reliability;
mod rooms;
mod signing;
mod study;
mod typing;
mod upgrade;
