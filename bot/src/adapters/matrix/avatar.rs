//! Gives the bot's account a picture, if its host has not.

use matrix_sdk::Client;

const AVATAR: &[u8] = include_bytes!("avatar.png");

pub async fn set_if_missing(client: Client) {
    let account = client.account();
    let set = async {
        if account.get_avatar_url().await?.is_none() {
            account.upload_avatar(&mime::IMAGE_PNG, AVATAR.to_vec()).await?;
        }
        matrix_sdk::Result::<()>::Ok(())
    };
    if let Err(error) = set.await {
        tracing::info!(%error, "the bot's account stays without an avatar");
    }
}
