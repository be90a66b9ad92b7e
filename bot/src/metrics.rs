//! The process's Prometheus metrics, and the faults that `/healthz` reports. Neither holds personal data.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};
use std::time::Instant;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::domain::{Named, Network};
use crate::sync::lock;

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub static METRICS: LazyLock<Metrics> = LazyLock::new(Metrics::new);

pub struct Metrics {
    registry: Registry,
    commands: Family<Labels<2>, Counter>,
    command_seconds: Histogram,
    failures: Family<Labels<2>, Counter>,
    connected: Family<Labels<1>, Gauge>,
    /// What is wrong on a network that is connected, by the network's name and the part that is affected.
    faults: Mutex<BTreeMap<(&'static str, &'static str), String>>,
    pub database_up: Gauge,
    pub outbox: Gauge,
    pub jobs: Gauge,
}

/// Records the time until it is dropped.
pub struct Timer(Instant);

impl Drop for Timer {
    fn drop(&mut self) {
        METRICS.command_seconds.observe(self.0.elapsed().as_secs_f64());
    }
}

fn register<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

impl Metrics {
    fn new() -> Self {
        let mut registry = Registry::with_prefix("saisho");
        let commands = register(&mut registry, "commands", "Commands received");
        let command_seconds = Histogram::new(exponential_buckets(0.001, 2.0, 12));
        registry.register("command_seconds", "Time to judge and store a command", command_seconds.clone());
        Self {
            commands,
            command_seconds,
            failures: register(&mut registry, "failures", "Commands that were turned away, and posts that failed"),
            connected: register(&mut registry, "connected", "Whether a network is connected"),
            faults: Mutex::default(),
            database_up: register(&mut registry, "database_up", "Whether a move could be stored"),
            outbox: register(&mut registry, "outbox_messages", "Messages that are stored and not yet shown"),
            jobs: register(&mut registry, "engine_jobs", "Computer moves and reviews that wait"),
            registry,
        }
    }

    pub fn time_command(&self, network: Network, command: &'static str) -> Timer {
        self.commands.get_or_create(&[("network", network.name()), ("command", command)]).inc();
        Timer(Instant::now())
    }

    pub fn count_failure(&self, network: Network, cause: &'static str) {
        self.failures.get_or_create(&[("network", network.name()), ("cause", cause)]).inc();
    }

    pub fn set_connected(&self, network: Network, is_connected: bool) {
        self.connected.get_or_create(&[("network", network.name())]).set(is_connected.into());
    }

    pub fn is_connected(&self, network: Network) -> bool {
        self.connected.get_or_create(&[("network", network.name())]).get() == 1
    }

    /// Notes what is wrong with one part of a network, or with `None` that it works.
    pub fn set_fault(&self, network: Network, part: &'static str, fault: Option<String>) {
        match fault {
            Some(fault) => lock(&self.faults).insert((network.name(), part), fault),
            None => lock(&self.faults).remove(&(network.name(), part)),
        };
    }

    pub fn has_fault(&self, network: Network, part: &'static str) -> bool {
        lock(&self.faults).contains_key(&(network.name(), part))
    }

    pub fn faults(&self, network: Network) -> Vec<String> {
        let faults = lock(&self.faults);
        faults.iter().filter(|((name, _), _)| *name == network.name()).map(|(_, fault)| fault.clone()).collect()
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
