//! The record of which sprites are fixed to which.

use std::collections::BTreeMap;

use serde::Serialize;

use super::SpriteId;
use crate::geom::IVec2;

/// By the serial number of the attached sprite, so the oldest is first.
pub(super) type Attachments = BTreeMap<u64, Attachment>;

#[derive(Clone, Copy, Serialize)]
pub(super) struct Attachment {
    pub id: SpriteId,
    pub owner: SpriteId,
    pub offset: IVec2,
    pub was_ghost: bool,
}
