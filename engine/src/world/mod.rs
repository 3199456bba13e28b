//! The simulation: sprites, tiles and a game's own state, stepped sixty times a second.

mod behaviour;
mod contacts;
mod extras;
mod ground;
mod hooks;
mod look;
mod movement;
mod observers;
mod queries;
mod shortcuts;
mod sprite;
mod triggers;
mod turns;

use serde::Serialize;
use slotmap::{Key, SlotMap};

pub use self::behaviour::{Behaviour, Game, Notice};
pub use self::contacts::{Contact, Phase};
pub use self::extras::Value;
pub use self::look::{Distortion, Look};
pub use self::movement::{Bounce, Hit, Moved, Obstacle};
pub use self::queries::RayHit;
pub use self::sprite::{Facing, Sprite, SpriteId, Surface, Weight};
pub use self::triggers::TriggerId;

use self::behaviour::Erased;
use self::contacts::Contacts;
use self::extras::Extras;
use self::hooks::{Call, Hooks};
use self::observers::Links;
use self::turns::Turns;
use crate::collision::{CollisionMatrix, Layer};
use crate::geom::{IVec2, Rect};
use crate::hash::{Hasher, StateHash};
use crate::index::SpatialHash;
use crate::input::{Buttons, Input};
use crate::limits::COORDINATE;
use crate::random::Kiss;
use crate::terrain::Terrain;
use crate::tiles::TileMap;
use crate::time::Ticks;

/// Everything that decides how play goes on. It knows no window, clock, file or device.
///
/// A clone is cheap and wholly apart, and the same buttons give the same [`World::state_hash`] on
/// every platform. Clone and hash it between steps: during a hook, that hook's behaviour is out of
/// its slot.
///
/// ```
/// use bb_engine::prelude::*;
///
/// #[derive(Clone, serde::Serialize)]
/// struct Stone;
///
/// impl Behaviour<()> for Stone {
///     fn update(&mut self, me: SpriteId, world: &mut World<()>) {
///         world.fall(me);
///     }
/// }
///
/// let tiles = TileMap::from_text(".\n.\n#", 16, |c, _| Tile::from_char(c)).unwrap();
/// let mut world = World::new((), tiles, 7);
/// let stone = world.spawn(Sprite::new("stone", Rect::new(4, 0, 8, 8)), Stone);
/// let mut twin = world.clone();
/// for _ in 0..60 {
///     world.step(Buttons::NONE);
///     twin.step(Buttons::NONE);
/// }
/// assert_eq!(world[stone].rect().bottom(), 32);
/// assert_eq!(world.state_hash(), twin.state_hash());
/// ```
#[derive(Clone)]
pub struct World<G: Game> {
    /// What the game's sprites share, such as the score.
    pub state: G,
    /// The tiles.
    pub tiles: TileMap,
    /// Dirt, which is as solid as the tiles. At first there is no room for any.
    pub terrain: Terrain,
    /// Which layers meet. It may be changed during play.
    pub matrix: CollisionMatrix,
    /// The only source of chance that play may use.
    pub random: Kiss,
    tick: Ticks,
    input: Input,
    slots: SlotMap<SpriteId, Slot<G>>,
    turns: Turns,
    /// The number of living sprites of each kind that has been spawned.
    census: Vec<(&'static str, usize)>,
    /// The last serial number given to a sprite or trigger.
    serial: u64,
    stepping: bool,
    index: SpatialHash,
    contacts: Contacts,
    links: Links,
    extras: hashbrown::HashMap<SpriteId, Extras<G>>,
    hooks: Hooks<G>,
    events: Vec<G::Event>,
    /// A stack of lists being worked through, so that nested loops over sprites do not allocate.
    scratch: Vec<SpriteId>,
}

/// In this order the sprite's flags, its behaviour and the slot's version lie side by side.
#[derive(Clone)]
#[repr(C)]
struct Slot<G: Game> {
    sprite: Sprite,
    /// Empty while one of its hooks runs.
    behaviour: Option<Box<dyn Erased<G>>>,
}

impl<G: Game> World<G> {
    /// A world with no sprites.
    pub fn new(state: G, tiles: TileMap, seed: u64) -> Self {
        Self {
            state,
            tiles,
            terrain: Terrain::default(),
            matrix: CollisionMatrix::default(),
            random: Kiss::new(seed),
            tick: Ticks::ZERO,
            input: Input::default(),
            slots: SlotMap::with_key(),
            turns: Turns::default(),
            census: Vec::new(),
            serial: 0,
            stepping: false,
            index: SpatialHash::default(),
            contacts: Contacts::default(),
            links: Links::default(),
            extras: hashbrown::HashMap::new(),
            hooks: Hooks::default(),
            events: Vec::new(),
            scratch: Vec::new(),
        }
    }

    /// Runs one tick with these buttons down.
    ///
    /// Each sprite in the order of spawning has its triggers checked and is updated. Then the pairs
    /// that overlap are told. A sprite spawned during a tick is first updated in the next.
    ///
    /// # Panics
    /// If it is called from a hook.
    pub fn step(&mut self, held: impl Into<Buttons>) {
        assert!(!self.hooks.busy, "a world cannot be stepped from one of its own hooks");
        self.events.clear();
        self.tick.count_up();
        self.input = self.input.then(held.into());
        self.stepping = true;
        self.resume_messages();
        for turn in 0..self.turns.sprites.len() {
            let (id, _) = self.turns.sprites[turn];
            let Some(sprite) = self.get_mut(id) else { continue };
            sprite.look.age.count_up();
            if sprite.has_extras {
                self.run_triggers(id);
            }
            self.run_hook(id, |behaviour, world| behaviour.update(id, world));
        }
        self.report_contacts();
        self.stepping = false;
        self.tidy();
    }

    /// Becomes a copy of an earlier clone, as on going back to a checkpoint in the middle of a run.
    ///
    /// Unlike assigning a clone, this keeps the buttons, so that one which is held is not pressed
    /// anew, and goes on counting serial numbers, so that none is given twice. It has no events.
    pub fn restore(&mut self, earlier: &Self) {
        let serial = self.serial.max(earlier.serial);
        *self = Self { input: self.input, serial, events: Vec::new(), ..earlier.clone() };
    }

    /// Adds a sprite, which queries find at once. Give `()` for one that does nothing.
    pub fn spawn(
        &mut self,
        mut sprite: Sprite,
        behaviour: impl Behaviour<G> + Clone + Serialize,
    ) -> SpriteId {
        sprite.enter_world(self.next_serial());
        sprite.rect = within_limits(sprite.rect);
        let (rect, layer) = (sprite.rect, sprite.layer);
        *self.headcount(sprite.kind()) += 1;
        let id = self.slots.insert(Slot { sprite, behaviour: Some(Box::new(behaviour)) });
        self.turns.push(id, self.serial);
        self.index.insert(id.data(), rect, layer);
        id
    }

    /// Removes a sprite from all queries at once, and returns whether it was alive.
    ///
    /// When the running hook has returned, its `death` hook and [`World::on_death`] closures run and
    /// its watchers are told. Until they have been, `world[id]` still gives its last state.
    pub fn kill(&mut self, id: SpriteId) -> bool {
        let Some(sprite) = self.get_mut(id) else { return false };
        sprite.alive = false;
        let kind = sprite.kind();
        *self.headcount(kind) -= 1;
        self.index.remove(id.data());
        self.enqueue(id, Call::Death);
        true
    }

    /// A living sprite.
    #[inline]
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.slots.get(id).map(|slot| &slot.sprite).filter(|sprite| sprite.alive)
    }

    /// A living sprite, to change. Its box, layer and gravity change only through the world.
    #[inline]
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        self.slots.get_mut(id).map(|slot| &mut slot.sprite).filter(|sprite| sprite.alive)
    }

    /// Whether a handle is of a living sprite.
    #[inline]
    pub fn is_alive(&self, id: SpriteId) -> bool {
        self.get(id).is_some()
    }

    /// A sprite's behaviour, if it is a `B` and none of its hooks is running.
    pub fn behaviour<B: Behaviour<G>>(&self, id: SpriteId) -> Option<&B> {
        self.slots.get(id)?.behaviour.as_deref()?.as_any().downcast_ref()
    }

    /// The living sprites in the order of spawning.
    pub fn sprites(&self) -> impl Iterator<Item = (SpriteId, &Sprite)> {
        self.turns.sprites.iter().filter_map(|&(id, _)| Some((id, self.get(id)?)))
    }

    /// The oldest living sprite of a kind.
    pub fn find(&self, kind: &str) -> Option<SpriteId> {
        self.find_all(kind).next()
    }

    /// The living sprites of a kind, oldest first.
    pub fn find_all(&self, kind: &str) -> impl Iterator<Item = SpriteId> {
        let all = self.sprites().filter(move |(_, sprite)| sprite.kind() == kind);
        all.map(|(id, _)| id).take(self.count_kind(kind))
    }

    /// How many sprites of a kind are alive. No sprite is visited.
    pub fn count_kind(&self, kind: &str) -> usize {
        self.census.iter().find(|entry| entry.0 == kind).map_or(0, |entry| entry.1)
    }

    /// How many sprites are alive.
    pub fn count(&self) -> usize {
        self.census.iter().map(|entry| entry.1).sum()
    }

    /// Puts a sprite on another layer.
    pub fn set_layer(&mut self, id: SpriteId, layer: Layer) {
        if let Some(sprite) = self.get_mut(id) {
            sprite.layer = layer;
            self.index.replace(id.data(), self[id].rect, layer);
        }
    }

    /// The number of steps so far.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// The buttons of this tick.
    pub fn input(&self) -> Input {
        self.input
    }

    /// Reports something to be seen or heard. Events cannot change play.
    pub fn emit(&mut self, event: G::Event) {
        self.events.push(event);
    }

    /// What was emitted since the last step began.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// A hash of all that can change play, behaviours' state included. Looks are left out.
    pub fn state_hash(&self) -> StateHash {
        let mut hasher = Hasher::default();
        hasher.add(&(&self.state, &self.tiles, &self.matrix, &self.random));
        hasher.add(&(self.tick, self.input, self.serial, &self.contacts, &self.hooks.postponed));
        if !self.terrain.bounds().is_empty() {
            hasher.add(&self.terrain);
        }
        for (id, sprite) in self.sprites() {
            let extras = self.extras.get(&id).filter(|extras| extras.affect_play());
            hasher.add(&(id, sprite, extras, self.links.watchers(id)));
            if let Some(behaviour) = &self.slots[id].behaviour {
                behaviour.add_to(&mut hasher);
            }
        }
        hasher.finish()
    }

    #[inline]
    fn set_rect(&mut self, id: SpriteId, rect: Rect) {
        let (sprite, rect) = (&mut self[id], within_limits(rect));
        let (old, layer) = (std::mem::replace(&mut sprite.rect, rect), sprite.layer);
        if !sprite.alive || old == rect {
            return;
        }
        if old.size() == rect.size() {
            self.index.slide(id.data(), rect);
        } else {
            self.index.replace(id.data(), rect, layer);
        }
    }

    fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    fn headcount(&mut self, kind: &'static str) -> &mut usize {
        let at = self.census.iter().position(|entry| entry.0 == kind).unwrap_or_else(|| {
            self.census.push((kind, 0));
            self.census.len() - 1
        });
        &mut self.census[at].1
    }

    /// Drops the dead from the order once they are a fair share of it, unless a step is walking it.
    fn tidy(&mut self) {
        let turns = self.turns.sprites.len();
        if !self.stepping && (turns - self.slots.len()) * 8 > turns {
            self.turns.retain(|id| self.slots.contains_key(id));
        }
    }
}

/// Panics on a stale handle. [`World::get`] is for handles that may be.
impl<G: Game> std::ops::Index<SpriteId> for World<G> {
    type Output = Sprite;

    #[inline]
    #[track_caller]
    fn index(&self, id: SpriteId) -> &Sprite {
        &self.slots.get(id).expect(STALE).sprite
    }
}

impl<G: Game> std::ops::IndexMut<SpriteId> for World<G> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: SpriteId) -> &mut Sprite {
        &mut self.slots.get_mut(id).expect(STALE).sprite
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
