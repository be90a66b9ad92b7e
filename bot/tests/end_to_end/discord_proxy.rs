//! A host whose only way out is a proxy, behind which the certificates are from an authority of its own.

use std::sync::Arc;

use saisho_stand_in::StandIn;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;

use crate::doctor::doctor;
use crate::support::*;

/// Answers a CONNECT, whatever host it names, with TLS in front of the stand-in. It hangs up on anything else.
async fn tunnel(client: TcpStream, tls: TlsAcceptor, stand_in: String) -> std::io::Result<()> {
    let mut client = BufReader::new(client);
    if !client.fill_buf().await?.starts_with(b"CONNECT") {
        return Ok(());
    }
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") && client.read_line(&mut head).await? > 0 {}
    client.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
    let mut server = TcpStream::connect(stand_in).await?;
    tokio::io::copy_bidirectional(&mut tls.accept(client).await?, &mut server).await.map(drop)
}

/// Returns a bot that can reach the stand-in only through such a proxy, and the certificate that it needs to trust.
async fn behind_proxy(discord: &StandIn) -> (Bot, String) {
    let identity = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let key = PrivateKeyDer::try_from(identity.signing_key.serialize_der()).unwrap();
    #[allow(deprecated, reason = "ring is the one provider that every build has")]
    let builder = ServerConfig::builder_with_provider(Arc::new(ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let tls = TlsAcceptor::from(Arc::new(builder.with_single_cert(vec![identity.cert.der().clone()], key).unwrap()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let proxy = listener.local_addr().unwrap();
    let stand_in = discord.url().trim_start_matches("http://").to_owned();
    tokio::spawn(async move {
        while let Ok((client, _)) = listener.accept().await {
            tokio::spawn(tunnel(client, tls.clone(), stand_in.clone()));
        }
    });
    // A client that goes round the proxy arrives at the proxy's own port with no CONNECT, and gets nowhere.
    let url = format!("https://localhost:{}", proxy.port());
    discord.advertise(&url);
    let bot =
        Bot::new().on_discord(discord).with("DISCORD_API_URL", &url).with("HTTPS_PROXY", &format!("http://{proxy}"));
    (bot, identity.cert.pem())
}

#[tokio::test]
async fn requests_and_the_gateway_both_take_the_proxy_and_trust_the_hosts_certificates() {
    let discord = StandIn::start().await;
    discord.add_channel(&HALL);
    let (mut bot, certificate) = behind_proxy(&discord).await;
    doctor(&bot, &[["certificate", "SSL_CERT_FILE"]]).await;

    std::fs::write(bot.folder.path().join("authority.pem"), certificate).unwrap();
    bot.set("SSL_CERT_FILE", "authority.pem");
    assert!(doctor(&bot, &[]).await.contains("ok     Discord gateway"));
    bot.start();
    discord.wait_until_ready().await;
    assert_says(&Server { discord, bot }.play("*2w front left").await, "ann wins");
}
