//! The hash of a whole world.

use std::any::type_name;

use super::behaviours::TypeHashes;
use super::store::SpriteStore;
use super::{Game, Sprite, SpriteId, World};
use crate::hash::{Hasher, Part, StateHash};

impl<G: Game> World<G> {
    /// A hash of all that can change play, each behaviour's type and fields included. Looks are left out.
    pub fn state_hash(&self) -> StateHash {
        let mut hasher = Hasher::default();
        hasher.add(&(&self.state, &self.tiles, &self.matrix, &self.random));
        hasher.add(&(self.tick, self.rooms.changes, &self.hooks.postponed));
        self.players().for_each(|player| hasher.add(&player));
        if !self.terrain.bounds().is_empty() {
            hasher.add(&self.terrain);
        }
        let mut types = TypeHashes::default();
        self.store.add_to(&mut hasher, &mut |id, has_extras, hasher| {
            let extras = has_extras.then(|| self.extras.get(&id)).flatten();
            hasher.add(&extras.filter(|extras| extras.affect_play()));
            self.behaviours.add_to(id, hasher, &mut types);
        });
        self.swarms.add_to(&mut hasher);
        self.store.add_tables_to(self.clips.digest(), &mut hasher);
        hasher.finish()
    }

    /// What the hash covers, part by part, for a message about where two worlds differ.
    pub(crate) fn parts(&self) -> Vec<Part> {
        let mut parts = vec![Part::of(format!("the state `{}`", type_name::<G>()), &self.state)];
        for (id, sprite) in self.sprites() {
            let (kind, behaviour) = (sprite.kind(), self.behaviours.type_name(id));
            let name = format!("the sprite `{kind}` number {} (`{behaviour}`)", sprite.serial());
            parts.push(Part::hashed(name, |hasher| {
                hasher.write_words(words(id, sprite, 0));
                hasher.add(&self.extras.get(&id).filter(|extras| extras.affect_play()));
                self.behaviours.add_to(id, hasher, &mut TypeHashes::default());
            }));
        }
        parts.extend([
            Part::of("the tiles", &self.tiles),
            Part::of("the dirt", &self.terrain),
            Part::hashed("the swarms", |hasher| self.swarms.add_to(hasher)),
            Part::hashed("the animations, attachments or pushable sprites", |hasher| {
                self.store.add_tables_to(self.clips.digest(), hasher);
            }),
            Part::of("the random stream", &self.random),
        ]);
        parts
    }
}

impl SpriteStore {
    /// Adds what only some games have.
    fn add_tables_to(&self, clips: Option<u64>, hasher: &mut Hasher) {
        if clips.is_some() || self.table_entries() > 0 {
            hasher.add(&(clips, &self.playheads, &self.attachments, &self.pushables));
        }
    }

    /// `own` adds what the game keeps for a sprite, and is told whether that may have extras.
    fn add_to(&self, hasher: &mut Hasher, own: &mut dyn FnMut(SpriteId, bool, &mut Hasher)) {
        hasher.add(&(self.serial, self.contacts.list.len()));
        self.contacts.list.iter().for_each(|pair| hasher.write_words(pair.words()));
        for (id, sprite) in self.iter() {
            let watchers = if sprite.has_extras { self.links.watchers(id) } else { &[] };
            hasher.write_words(words(id, sprite, watchers.len()));
            if let Some(wet) = &sprite.wet_weight {
                hasher.add(wet);
            }
            watchers.iter().for_each(|watcher| hasher.add(watcher));
            own(id, sprite.has_extras, hasher);
        }
    }
}

/// A sprite as one record, which is hashed far faster than its fields one by one.
#[inline(always)]
fn words(id: SpriteId, sprite: &Sprite, watchers: usize) -> [u64; 11] {
    // Every field is named, so that a new one cannot be left out unseen.
    let &Sprite {
        serial,
        kind,
        wet_weight,
        layer,
        facing,
        ground,
        rect,
        vel,
        remainder,
        weight,
        surface,
        grips,
        ghost,
        climbing,
        follows_slopes,
        head_nudge,
        gravity,
        down,
        turn_pending,
        look: _,
        due: _,
        version: _,
        updates: _,
        has_extras: _,
        tilt: _,
        tilt_span: _,
        shoving: _,
        on_rails: _,
    } = sprite;
    let two = |a: u32, b: u32| u64::from(a) | u64::from(b) << 32;
    let floats = |a: f32, b: f32| two(a.to_bits(), b.to_bits());
    let small = [
        layer.index() as u8,
        facing as u8,
        surface as u8,
        head_nudge,
        gravity as u8,
        down as u8,
        grips.into(),
        ghost.into(),
    ];
    let flags =
        [climbing.into(), follows_slopes.into(), turn_pending.into(), wet_weight.is_some().into()];
    [
        id.word(),
        serial,
        kind.digest(),
        ground.word(),
        two(rect.x as u32, rect.y as u32),
        two(rect.w as u32, rect.h as u32),
        floats(vel.x, vel.y),
        floats(remainder.x, remainder.y),
        floats(weight.pull, weight.top_speed),
        u64::from_le_bytes(small),
        two(u32::from_le_bytes(flags), watchers as u32),
    ]
}
