pub mod cli;
mod config;
mod doctor;
mod env_file;
mod logging;
mod monitor;
mod run;
