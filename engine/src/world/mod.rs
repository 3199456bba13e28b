//! The simulation: sprites, tiles and a game's own state, stepped sixty times a second.

mod animation;
mod attached;
mod attachments;
mod behaviour;
mod behaviours;
mod clips;
mod contacts;
mod digest;
mod extras;
mod ground;
mod handles;
mod hooks;
mod links;
mod look;
mod movement;
mod observers;
mod pairs;
mod queries;
mod raycast;
mod rooms;
mod shortcuts;
mod space;
mod sprite;
mod store;
mod strikes;
mod style;
mod swarms;
mod touches;
mod triggers;
mod turns;
mod view;

use serde::Serialize;

pub use self::animation::{FrameEvent, Playing};
pub use self::behaviour::{Behaviour, Game, Notice};
pub use self::clips::{Clip, Clips};
pub(crate) use self::clips::{Role, Step};
pub use self::contacts::{Contact, Phase};
pub use self::extras::Value;
pub use self::handles::SpriteId;
pub use self::look::{Distortion, Look};
pub use self::movement::{Bounce, Hit, Moved, Obstacle, Pushable};
pub use self::raycast::RayHit;
pub(crate) use self::space::Space;
pub use self::sprite::{Facing, Sprite, Surface, Weight};
pub use self::strikes::Strike;
pub use self::style::Style;
pub(crate) use self::style::Styled;
pub use self::swarms::WallHit;
pub use self::triggers::TriggerId;

use self::behaviours::Behaviours;
use self::extras::Extras;
use self::hooks::Hooks;
use self::rooms::Rooms;
use self::store::{SpriteStore, Turn};
use crate::collision::{CollisionMatrix, Layer};
use crate::input::{Input, Player, TickInput};
use crate::memory::FEWEST_TO_PREFETCH_AT_RANDOM;
use crate::random::Kiss;
use crate::swarm::Swarms;
use crate::terrain::Terrain;
use crate::tiles::TileMap;
use crate::time::Ticks;

/// After a step, the dead leave the order of turns if they are more than one in this many.
const GAPS_AFTER_A_STEP: usize = 8;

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
    /// Bullets, sparks and crowds that are too many to be sprites.
    pub swarms: Swarms,
    /// Which layers meet. It may be changed during play.
    pub matrix: CollisionMatrix,
    /// The tags and slices that sprites can be [animated](Self::animate) by. At first there are none.
    pub clips: Clips,
    /// The only source of chance that play may use.
    pub random: Kiss,
    tick: Ticks,
    inputs: [Input; Player::MOST],
    rooms: Rooms<G>,
    stepping: bool,
    store: SpriteStore,
    behaviours: Behaviours<G>,
    extras: hashbrown::HashMap<SpriteId, Extras<G>>,
    hooks: Hooks<G>,
    events: Vec<G::Event>,
}

impl<G: Game> World<G> {
    /// A world with no sprites.
    pub fn new(state: G, tiles: TileMap, seed: u64) -> Self {
        Self {
            state,
            tiles,
            terrain: Terrain::default(),
            swarms: Swarms::default(),
            matrix: CollisionMatrix::default(),
            clips: Clips::default(),
            random: Kiss::new(seed),
            tick: Ticks::ZERO,
            inputs: Default::default(),
            rooms: Rooms::default(),
            stepping: false,
            store: SpriteStore::default(),
            behaviours: Behaviours::default(),
            extras: hashbrown::HashMap::new(),
            hooks: Hooks::default(),
            events: Vec::new(),
        }
    }

    /// Runs one tick with this input: some buttons, one player's [`PlayerInput`](crate::input::PlayerInput), or all the players'.
    ///
    /// Each sprite in the order of spawning has its triggers checked and is updated. Then hitboxes
    /// strike, swarms move, and the pairs that overlap are told. A sprite spawned during a tick is first updated in
    /// the next.
    ///
    /// # Panics
    /// If it is called from a hook.
    pub fn step(&mut self, input: impl Into<TickInput>) {
        self.step_with(&input.into());
    }

    pub(crate) fn step_with(&mut self, input: &TickInput) {
        assert!(!self.hooks.busy, "a world cannot be stepped from one of its own hooks");
        self.events.clear();
        self.tick.count_up();
        for (last, next) in self.inputs.iter_mut().zip(input.players) {
            *last = last.then_or_out(next);
        }
        self.stepping = true;
        self.resume_messages();
        if !self.store.playheads.is_empty() {
            self.tell_frames();
        }
        let (mut next, end) = (0, self.store.turns.len());
        while let Some(Turn { number, id, has_due_trigger }) =
            self.store.next_awake(next, end, self.tick)
        {
            next = number + 1;
            if has_due_trigger {
                self.in_space(|space| space.keep_with_owner(id, true));
                self.run_triggers(id);
                if !self.is_alive(id) {
                    continue;
                }
            }
            self.hooks.busy = true;
            self.take_turn(id);
            self.hooks.busy = false;
            self.run_queued();
        }
        self.move_attached();
        if !self.store.playheads.is_empty() {
            self.tell_frames();
            self.tell_strikes();
        }
        self.step_swarms();
        self.report_contacts();
        self.move_attached();
        self.stepping = false;
        self.store.tidy(GAPS_AFTER_A_STEP);
        self.enter_next_room();
    }

    /// Becomes a copy of an earlier clone, as on going back to a checkpoint in the middle of a run.
    ///
    /// Unlike assigning a clone, this keeps the buttons, so that one which is held is not pressed
    /// anew, and gives out no handle or serial number twice: a handle from the time that is undone
    /// finds nothing. It has no events. Call it between steps, and never from a hook.
    pub fn restore(&mut self, earlier: &Self) {
        let copy = Self { inputs: self.inputs, events: Vec::new(), ..earlier.clone() };
        let present = std::mem::replace(self, copy);
        self.store.carry_on_from(present.store);
    }

    /// Adds a sprite, which queries find at once. Give `()` for one that does nothing.
    pub fn spawn(
        &mut self,
        sprite: Sprite,
        behaviour: impl Behaviour<G> + Clone + Serialize,
    ) -> SpriteId {
        let id = self.store.spawn(sprite);
        self.behaviours.insert(id, Box::new(behaviour));
        id
    }

    /// Removes a sprite from all queries at once, and returns whether it was alive.
    ///
    /// When the running hook has returned, its `death` hook and [`World::on_death`] closures run and
    /// its watchers are told. Until they have been, `world[id]` still gives its last state.
    pub fn kill(&mut self, id: SpriteId) -> bool {
        if self.store.sprites.len() >= FEWEST_TO_PREFETCH_AT_RANDOM {
            self.store.prefetch(id);
            self.behaviours.prefetch([id].into_iter());
        }
        let was_alive = self.store.kill(id);
        self.run_queued();
        was_alive
    }

    /// A living sprite.
    #[inline]
    pub fn get(&self, id: SpriteId) -> Option<&Sprite> {
        self.store.get(id)
    }

    /// A living sprite, to change. Its box, layer and gravity change only through the world.
    #[inline]
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Sprite> {
        self.store.get_mut(id)
    }

    /// Whether a handle is of a living sprite.
    #[inline]
    pub fn is_alive(&self, id: SpriteId) -> bool {
        self.store.turns.is_alive(id)
    }

    /// A sprite's behaviour, if it is a `B` and none of its hooks is running.
    pub fn behaviour<B: Behaviour<G>>(&self, id: SpriteId) -> Option<&B> {
        self.store.lingering(id)?;
        self.behaviours.get(id)
    }

    /// As [`World::behaviour`], to change its fields.
    pub fn behaviour_mut<B: Behaviour<G>>(&mut self, id: SpriteId) -> Option<&mut B> {
        self.store.lingering(id)?;
        self.behaviours.get_mut(id)
    }

    /// Gives a living sprite another behaviour, which gets all its hooks from now on. All else about the
    /// sprite stays. A hook may do this to its own sprite, and runs to its end as the old behaviour.
    pub fn set_behaviour(
        &mut self,
        id: SpriteId,
        behaviour: impl Behaviour<G> + Clone + Serialize,
    ) {
        if let Some(sprite) = self.get_mut(id) {
            sprite.updates = true;
            self.behaviours.insert(id, Box::new(behaviour));
        }
    }

    /// The living sprites in the order of spawning.
    pub fn sprites(&self) -> impl Iterator<Item = (SpriteId, &Sprite)> {
        self.store.iter()
    }

    /// The oldest living sprite of a kind.
    pub fn find(&self, kind: &str) -> Option<SpriteId> {
        self.find_all(kind).next()
    }

    /// The living sprites of a kind, oldest first. No other sprite is visited.
    pub fn find_all(&self, kind: &str) -> impl Iterator<Item = SpriteId> {
        self.store.turns.of_kind(kind)
    }

    /// How many sprites of a kind are alive. No sprite is visited.
    pub fn count_kind(&self, kind: &str) -> usize {
        self.store.turns.count(kind)
    }

    /// How many sprites are alive.
    pub fn count(&self) -> usize {
        self.store.turns.living()
    }

    /// Puts a sprite on another layer.
    pub fn set_layer(&mut self, id: SpriteId, layer: Layer) {
        if let Some(sprite) = self.get(id).filter(|sprite| sprite.layer != layer) {
            self.store.refile(id, sprite.rect, layer);
        }
    }

    /// The number of steps so far.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// The first player's input in this tick.
    pub fn input(&self) -> Input {
        self.inputs[0]
    }

    /// A player's input in this tick. One who is not in holds nothing.
    pub fn input_of(&self, player: Player) -> Input {
        self.inputs.get(usize::from(player.0)).copied().unwrap_or_default()
    }

    /// Each player who is in the game or has just left it, with his or her input.
    pub fn players(&self) -> impl Iterator<Item = (Player, Input)> + use<G> {
        (0..).map(Player).zip(self.inputs).filter(|(_, input)| input.is_in() || input.left())
    }

    /// Reports something to be seen or heard. Events cannot change play.
    pub fn emit(&mut self, event: G::Event) {
        self.events.push(event);
    }

    /// What was emitted since the last step began.
    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    /// About how many bytes a clone takes. It leaves out what clones share, such as the tiles, and
    /// what the game's own state and behaviours allocate.
    pub fn footprint(&self) -> usize {
        let extras = self.extras.values().map(Extras::footprint).sum::<usize>();
        let lists = self.behaviours.footprint() + self.extras.allocation_size();
        size_of::<Self>() + self.store.footprint() + self.swarms.footprint() + lists + extras
    }
}

/// Panics on a stale handle. [`World::get`] is for handles that may be.
impl<G: Game> std::ops::Index<SpriteId> for World<G> {
    type Output = Sprite;

    #[inline]
    #[track_caller]
    fn index(&self, id: SpriteId) -> &Sprite {
        &self.store[id]
    }
}

impl<G: Game> std::ops::IndexMut<SpriteId> for World<G> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: SpriteId) -> &mut Sprite {
        &mut self.store[id]
    }
}
