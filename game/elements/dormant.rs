//! The look of a lamp or a black hole whose `needs` is not met.

use bb_engine::prelude::*;

use crate::rules::World;

/// It has a tag for each such kind.
const SHEET: &str = "dormant";

/// Shows a sprite at work or at rest, and returns whether it is at work.
pub(super) fn show_whether_working(me: SpriteId, world: &mut World) -> bool {
    let is_met = world.state.signals.is_met(me);
    let sprite = &mut world[me];
    let (sheet, tag) = if is_met { (sprite.kind(), "idle") } else { (SHEET, sprite.kind()) };
    if sprite.look.sheet != sheet {
        sprite.look.sheet = sheet.into();
        sprite.replay(tag);
    }
    is_met
}
