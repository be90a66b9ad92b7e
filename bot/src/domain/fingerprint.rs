//! Recognises users without storing their ids.

use sha2::{Digest, Sha256};

use super::CommunityId;

/// A hash of some users' ids in one community. Hashes are stored, so the algorithm must never change.
pub struct Fingerprint(pub Vec<u8>);

impl Fingerprint {
    /// The order of `users` does not matter.
    pub fn of<const N: usize>(community: CommunityId, mut users: [&str; N]) -> Self {
        users.sort_unstable();
        Self(Sha256::digest(format!("{community}\n{}", users.join("\n"))).to_vec())
    }
}
