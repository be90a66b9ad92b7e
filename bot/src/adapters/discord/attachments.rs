//! Downloads a file that a user attached to a command, and only from Discord's own hosts.

use std::time::Duration;

use reqwest::redirect::Policy;
use reqwest::{Client, Url};

use crate::chat::Attachment;

const HOSTS: [&str; 2] = ["cdn.discordapp.com", "media.discordapp.net"];
const TIME_TO_FETCH: Duration = Duration::from_secs(20);

pub struct Fetcher {
    /// A separate client, which sends no token and follows no redirect.
    client: Client,
    /// `DISCORD_API_URL`, which is trusted too, since a mock server hosts its own files.
    proxy: Option<Url>,
}

impl Fetcher {
    pub fn new(proxy: Option<&str>) -> reqwest::Result<Self> {
        let client = Client::builder().use_rustls_tls().redirect(Policy::none()).timeout(TIME_TO_FETCH).build()?;
        Ok(Self { client, proxy: proxy.and_then(|proxy| proxy.parse().ok()) })
    }

    fn is_trusted(&self, url: &Url) -> bool {
        let is_cdn =
            url.scheme() == "https" && url.port().is_none() && HOSTS.iter().any(|&host| url.host_str() == Some(host));
        is_cdn || self.proxy.as_ref().is_some_and(|proxy| proxy.origin() == url.origin())
    }

    async fn download(&self, url: Url) -> reqwest::Result<Attachment> {
        let mut response = self.client.get(url).send().await?.error_for_status()?;
        if response.status().is_redirection() {
            return Ok(Attachment::Unavailable(None));
        }
        let mut bytes = Vec::new();
        while !Attachment::is_too_large(bytes.len() as u64)
            && let Some(chunk) = response.chunk().await?
        {
            bytes.extend(chunk);
        }
        Ok(Attachment::of(bytes))
    }

    pub async fn fetch(&self, url: &str, size: u64) -> Attachment {
        if Attachment::is_too_large(size) {
            return Attachment::TooLarge;
        }
        let Some(url) = url.parse().ok().filter(|url| self.is_trusted(url)) else {
            tracing::warn!("an attachment is not on Discord's hosts, so it is not fetched");
            return Attachment::Unavailable(None);
        };
        self.download(url).await.unwrap_or_else(|error| {
            // The URL is signed and lets anybody read the file, so keep it out of the log.
            tracing::warn!(error = %error.without_url(), "cannot fetch an attachment");
            Attachment::Unavailable(None)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discords_hosts_and_the_proxy_are_trusted() {
        let fetcher = Fetcher::new(Some("http://127.0.0.1:8080")).unwrap();
        for (url, is_trusted) in [
            ("https://cdn.discordapp.com/ephemeral-attachments/1/2/a.kif?ex=1", true),
            ("http://127.0.0.1:8080/a.kif", true),
            ("http://127.0.0.1:8081/a.kif", false),
            ("http://cdn.discordapp.com/a.kif", false),
            ("https://cdn.discordapp.com.example.org/a.kif", false),
            ("https://cdn.discordapp.com@example.org/a.kif", false),
        ] {
            assert_eq!(fetcher.is_trusted(&url.parse().unwrap()), is_trusted, "{url}");
        }
    }
}
