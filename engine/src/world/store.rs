//! The sprites of a world, and all that is kept about them which is the same in every game.
//!
//! Nothing here is generic, so it is compiled once, with the engine, and not in each game's crate.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};

use super::animation::{Playhead, Playheads};
use super::attachments::Attachments;
use super::contacts::Contacts;
use super::handles::Handles;
use super::links::Links;
use super::style::Tweens;
use super::turns::Turns;
use super::{Distortion, Sprite, SpriteId};
use crate::collision::{Layer, Layers};
use crate::geom::{Area, IVec2, Rect};
use crate::index::SpatialHash;
use crate::limits::COORDINATE;
use crate::memory::{prefetch, put};
use crate::time::Ticks;

/// The version of a slot that holds no sprite.
const VACANT: u32 = u32::MAX - 1;

/// A hook that is waiting to run. The world keeps the messages, in a queue of the same order.
#[derive(Clone, Copy)]
pub(super) enum Call {
    Message,
    Report(SpriteId),
    Died(SpriteId),
    Boarded(SpriteId),
    Crush(SpriteId),
    Death,
    /// Queued behind the news of a death, so that watchers can still look at the dead.
    Free,
}

/// A sprite, with its place in the order of updates.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub number: usize,
    pub id: SpriteId,
    pub has_due_trigger: bool,
}

#[derive(Clone, Default)]
pub(super) struct SpriteStore {
    /// By slot.
    pub sprites: Vec<Sprite>,
    handles: Handles,
    pub turns: Turns,
    pub index: SpatialHash,
    pub contacts: Contacts,
    pub links: Links,
    pub distortions: hashbrown::HashMap<SpriteId, Distortion>,
    pub styles: hashbrown::HashMap<SpriteId, Tweens>,
    pub attachments: Attachments,
    pub playheads: Playheads,
    /// The speed at which each can be pushed, by its serial number.
    pub pushables: BTreeMap<u64, f32>,
    pub calls: VecDeque<(SpriteId, Call)>,
    /// The last serial number given to a sprite or trigger.
    pub serial: u64,
    /// A stack of lists being worked through, so that nested loops over sprites do not allocate.
    pub scratch: Vec<SpriteId>,
}

impl SpriteStore {
    pub(crate) fn spawn(&mut self, sprite: Sprite) -> SpriteId {
        let (id, kind, layer) = (self.handles.issue(), sprite.kind, sprite.layer);
        let vacant = || Sprite { version: VACANT, ..Sprite::new("", Rect::default()) };
        put(&mut self.sprites, id.slot(), sprite, vacant);
        let (serial, sprite) = (self.next_serial(), &mut self.sprites[id.slot()]);
        sprite.enter_world(serial, id.version());
        if sprite.rect.is_empty() || !is_well_within_limits(sprite.rect) {
            sprite.rect = within_limits(sprite.rect);
        }
        self.turns.push(id, kind);
        self.index.insert(id.slot() as u32, layer, &self.sprites);
        id
    }

    /// Takes a sprite out of all queries. It keeps its slot until it is [freed](Self::free).
    pub(crate) fn kill(&mut self, id: SpriteId) -> bool {
        let Some(sprite) = self.get_mut(id) else { return false };
        sprite.version &= !1;
        let kind = sprite.kind;
        self.turns.strike(id, kind);
        self.index.remove(id.slot() as u32, &self.sprites);
        self.calls.push_back((id, Call::Death));
        true
    }

    /// Starts bringing into the cache all that a sprite's death reads, so that the waits overlap.
    #[inline]
    pub(crate) fn prefetch(&self, id: SpriteId) {
        if let Some(sprite) = self.sprites.get(id.slot()) {
            prefetch(&sprite.serial);
            prefetch(&sprite.ground);
            prefetch(&sprite.on_rails);
        }
        self.turns.prefetch(id.slot());
        self.handles.prefetch(id);
        self.index.prefetch(id.slot());
    }

    /// Returns whether the sprite had extras.
    #[inline]
    pub(crate) fn free(&mut self, id: SpriteId) -> bool {
        let sprite = &mut self[id];
        let had_extras = sprite.has_extras;
        sprite.version = VACANT;
        if had_extras {
            self.forget_extras(id);
        }
        self.handles.retire(id);
        had_extras
    }

    #[inline(never)]
    fn forget_extras(&mut self, id: SpriteId) {
        let serial = self.sprites[id.slot()].serial;
        self.attachments.remove(&serial);
        self.playheads.remove(&serial);
        self.pushables.remove(&serial);
        self.links.forget(id);
        self.distortions.remove(&id);
        self.styles.remove(&id);
    }

    /// Makes this copy of the past give no handle or serial number that `present` has given.
    pub(crate) fn carry_on_from(&mut self, mut present: Self) {
        let living = |slot: usize| {
            let sprite = self.sprites.get(slot).filter(|sprite| sprite.version != VACANT)?;
            Some(SpriteId::at(slot as u32, sprite.version))
        };
        present.handles.take_over(std::mem::take(&mut self.handles), living);
        (self.handles, self.serial) = (present.handles, self.serial.max(present.serial));
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.sprites.get(id.slot()).filter(|sprite| sprite.version == id.version())
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        self.sprites.get_mut(id.slot()).filter(|sprite| sprite.version == id.version())
    }

    /// A sprite that is alive, or whose watchers have yet to be told of its death.
    #[inline(always)]
    pub(crate) fn lingering(&self, id: SpriteId) -> Option<&Sprite> {
        self.sprites.get(id.slot()).filter(|sprite| sprite.version | 1 == id.version())
    }

    /// The living, oldest first.
    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = (SpriteId, &Sprite)> {
        self.turns.ids().filter_map(|id| Some((id, self.get(id)?)))
    }

    #[inline(always)]
    pub(crate) fn at(&self, area: impl Area, layers: Layers) -> impl Iterator<Item = SpriteId> {
        let near = self.index.query(area.bounds(), layers, &self.sprites);
        near.filter(move |&(_, rect)| area.meets(rect)).map(|(slot, _)| self.turns.in_slot(slot))
    }

    /// Ages the sprites from turn `from` on, up to the first before `end` that has something to do.
    #[inline(always)]
    pub(crate) fn next_awake(&mut self, from: usize, end: usize, now: Ticks) -> Option<Turn> {
        for number in from..end {
            let id = self.turns.id(number);
            let Some(sprite) = self.get_mut(id) else { continue };
            sprite.look.age.count_up();
            if sprite.updates || sprite.due <= now {
                return Some(Turn { number, id, has_due_trigger: sprite.due <= now });
            }
        }
        None
    }

    /// Drops the dead from the order if they are more than one in `share` of it. No step may be
    /// walking it, and none of the dead may be lingering.
    #[inline]
    pub(crate) fn tidy(&mut self, share: usize) {
        if self.turns.is_gappy(share) {
            self.contacts.close_up(&mut self.turns);
        }
    }

    #[inline]
    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub(crate) fn set_rect(&mut self, id: SpriteId, rect: Rect) {
        let (old, rect) = (self[id].rect, within_limits(rect));
        if self.get(id).is_none() || old == rect {
            self[id].rect = rect;
        } else if old.size() == rect.size() {
            self[id].rect = rect;
            self.index.slide(id.slot() as u32, old.min(), rect.min(), &self.sprites);
        } else {
            self.refile(id, rect, self[id].layer);
        }
    }

    pub(crate) fn distort(&mut self, id: SpriteId, distortion: Option<Distortion>) {
        let Some(sprite) = self.get_mut(id) else { return };
        sprite.has_extras |= distortion.is_some();
        match distortion {
            Some(distortion) => self.distortions.insert(id, distortion),
            None => self.distortions.remove(&id),
        };
    }

    /// Gives a living sprite another size or layer.
    pub(crate) fn refile(&mut self, id: SpriteId, rect: Rect, layer: Layer) {
        self.index.remove(id.slot() as u32, &self.sprites);
        (self[id].rect, self[id].layer) = (rect, layer);
        self.index.insert(id.slot() as u32, layer, &self.sprites);
    }

    /// Puts the living sprites that `gather` adds on top of the scratch stack, oldest first, and
    /// returns their places there. The caller takes them off again.
    #[inline]
    pub(crate) fn stack(
        &mut self,
        gather: impl FnOnce(&Self, &mut Vec<SpriteId>),
    ) -> std::ops::Range<usize> {
        let mut list = std::mem::take(&mut self.scratch);
        let start = list.len();
        gather(self, &mut list);
        self.sort_by_age(&mut list[start..]);
        self.scratch = list;
        start..self.scratch.len()
    }

    pub(crate) fn sort_by_age(&self, living: &mut [SpriteId]) {
        living.sort_unstable_by_key(|id| self.turns.of(id.slot()));
    }

    pub(crate) fn table_entries(&self) -> usize {
        self.attachments.len() + self.playheads.len() + self.pushables.len()
    }

    /// The bytes that a clone takes.
    pub(crate) fn footprint(&self) -> usize {
        let parts = [self.handles.footprint(), self.turns.footprint(), self.index.footprint()];
        let more = self.contacts.footprint() + self.links.footprint();
        let more = more + self.distortions.allocation_size() + self.styles.allocation_size();
        // A playhead is the largest, and a tree's nodes are at least half full.
        let more = more + self.table_entries() * 2 * size_of::<(u64, Playhead)>();
        size_of_val(&self.sprites[..]) + parts.iter().sum::<usize>() + more
    }
}

impl Index<SpriteId> for SpriteStore {
    type Output = Sprite;

    #[inline(always)]
    #[track_caller]
    fn index(&self, id: SpriteId) -> &Sprite {
        self.lingering(id).expect(STALE)
    }
}

impl IndexMut<SpriteId> for SpriteStore {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, id: SpriteId) -> &mut Sprite {
        let sprite = self.sprites.get_mut(id.slot());
        sprite.filter(|sprite| sprite.version | 1 == id.version()).expect(STALE)
    }
}

const STALE: &str = "this sprite is dead; use `World::get` for a handle that may be stale";

/// A box of at least one pixel, inside the space that coordinates are held to.
#[inline]
fn within_limits(rect: Rect) -> Rect {
    let limit = IVec2::splat(COORDINATE);
    let size = rect.size().clamp(IVec2::ONE, limit);
    let corner = rect.min().clamp(-limit, limit - size);
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// Whether a box is so far inside those limits that no one move can take it past them.
#[inline(always)]
pub(super) fn is_well_within_limits(rect: Rect) -> bool {
    let corner = rect.x.wrapping_add(COORDINATE / 2) | rect.y.wrapping_add(COORDINATE / 2);
    (corner as u32) < COORDINATE as u32 && ((rect.w | rect.h) as u32) < COORDINATE as u32 / 4
}
