//! Discord's error answers.

use serde_json::{Value, json};

pub(crate) struct Refusal {
    pub status: u16,
    pub code: u32,
    pub reason: String,
    /// Whether the bot is to blame, rather than something that the test did to it.
    pub is_violation: bool,
    pub retry_after: Option<f64>,
    pub is_global: bool,
    /// It comes from Cloudflare, in front of Discord.
    pub is_html: bool,
}

impl Refusal {
    pub fn new(status: u16, code: u32, reason: impl Into<String>) -> Self {
        Self {
            status,
            code,
            reason: reason.into(),
            is_violation: true,
            retry_after: None,
            is_global: false,
            is_html: false,
        }
    }

    pub fn invalid(reason: impl AsRef<str>) -> Self {
        Self::new(400, 50035, format!("Invalid Form Body: {}", reason.as_ref()))
    }

    pub fn rate_limited(seconds: f64) -> Self {
        Self { retry_after: Some(seconds), ..Self::new(429, 0, "Rate limited until Retry-After has passed") }
    }

    /// Marks it as caused by the test, so that it is no violation.
    pub fn provoked(self) -> Self {
        self.provoked_if(true)
    }

    pub fn provoked_if(self, provoked: bool) -> Self {
        Self { is_violation: !provoked, ..self }
    }

    pub fn to_json(&self) -> Value {
        match self.retry_after {
            Some(seconds) => {
                json!({"code": self.code, "message": self.reason, "retry_after": seconds, "global": self.is_global})
            }
            None => json!({"code": self.code, "message": self.reason}),
        }
    }
}
