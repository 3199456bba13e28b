//! The course of one phase: an entrance, wounds, and an escape or a defeat.
//!
//! Each phase is a thing of its own in a room of its own, so flags, gates and signals join them as
//! they do anything else. Every boss's sheet has the tags `wait`, `enter`, `hurt`, `flee` and `defeat`.

use std::sync::{Arc, LazyLock};

use bb_engine::Strike;
use bb_engine::prelude::*;
use serde::Serialize;

use super::{SHEETS, part};
use crate::assets::Assets;
use crate::enemies::ai::hero_near;
use crate::rules::harm::{hits_left, wound};
use crate::rules::{
    Cause, Cue, Debris, Hbf, Message, Property, Spec, TILE, Thing, World, kind_of, layers, wiring,
};

/// How many phases a boss has.
pub(crate) const PHASES: i32 = 3;
const PHASE: Property<i32> = Property::whole(
    "phase",
    1,
    [1, PHASES],
    "How he fights. He flees from the first two phases, and is defeated in the third.",
);
const NEEDS: Property<Option<Arc<str>>> = wiring::needs(
    "He makes his entrance once these signals are met. With none, he does when the hero comes within 12 tiles.",
);
/// The properties of every boss.
pub(super) const PROPERTIES: &[Spec] = &[PHASE.spec, NEEDS.spec];

/// In pixels.
const WAKING_RANGE: f32 = 12.0 * TILE as f32;

static CLIPS: LazyLock<Clips> =
    LazyLock::new(|| Clips::load(&Assets, "sheets", &SHEETS).expect("they are built in"));

const WOUND: Cue = Cue::sound("boss_wound").effect("hit").flash().shake(5.0).freeze(10);
const LAST_WOUND: Cue = Cue::sound("boss_wound").effect("hit").flash().shake(7.0).freeze(24);
const VICTORY: Cue = Cue::jingle("boss_beaten");
const WRECK: Cue = Cue::sound("explode").effect("explosion").debris(Debris::Chips);
const STEP: Cue = Cue::sound("boss_step").effect("dust").shake(0.8);
const IMPACT: Cue = Cue::sound("boss_slam").effect("land").debris(Debris::Chips).shake(4.0);
const BURST: Cue = Cue::sound("explode").effect("puff").debris(Debris::Chips).shake(5.0);
const BLAST: Cue = Cue::sound("explode").effect("explosion").debris(Debris::Scrap).shake(3.0);

#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) enum Phase {
    First,
    Second,
    Third,
}

/// How far a phase has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Stage {
    Waiting,
    Entering,
    /// Only now does anything meet him.
    Fighting,
    /// From a wound.
    Reeling,
    Fleeing,
    Defeated,
}

/// What all bosses know of their fight.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Fight {
    pub phase: Phase,
    pub stage: Stage,
    /// Where he started.
    pub home: Rect,
    /// The wounds that it takes in all.
    hits: i32,
}

/// What is one boss's own.
pub(super) trait Tactics: Clone + Default + Serialize + Send + Sync + 'static {
    /// The name of his kind, and the one that the player is shown.
    const KIND: &str;
    const TITLE: &str;
    /// The kind that is turned against him in each phase.
    const BANES: [&str; PHASES as usize];
    /// What is heard as he enters and as he flees.
    const CRY: &Cue;
    /// Whether he is seen while he waits for a signal, and leaves `remains` when he is defeated.
    const WAITS_IN_VIEW: bool;
    const LEAVES_REMAINS: bool;

    /// Takes up the fight, after his entrance or a wound.
    fn begin(&mut self, me: SpriteId, fight: Fight, world: &mut World);

    /// Fights for a tick, and returns whether he is wounded.
    fn fight(&mut self, me: SpriteId, fight: Fight, world: &mut World) -> bool;

    /// Takes a message in the fight, and returns whether he is wounded.
    fn hear(&mut self, message: Message, me: SpriteId, world: &mut World) -> bool;

    /// Takes a touch in the fight.
    fn touch(&mut self, _me: SpriteId, _other: SpriteId, _world: &mut World) {}

    /// A slice of his sheet has come up at a point.
    fn mark(&mut self, slice: &str, at: Vec2, me: SpriteId, fight: Fight, world: &mut World);

    /// Moves for a tick in which he is not fighting.
    fn drift(me: SpriteId, fight: Fight, world: &mut World);

    /// A number for what he is doing, and whether that leaves him open to his bane.
    fn act(&self) -> (u8, bool);
}

#[derive(Clone, Serialize)]
pub(super) struct Boss<T> {
    fight: Fight,
    pub tactics: T,
}

/// A fight as the HUD and the solver see it.
#[derive(Clone, Copy)]
pub(crate) struct Status {
    pub boss: SpriteId,
    pub title: &'static str,
    /// The phases before this one.
    pub phases_won: i32,
    /// The wounds that this one takes in all, and still.
    pub hits: i32,
    pub hits_left: i32,
    pub stage: Stage,
    /// How long he has been at what he is doing.
    pub age: Ticks,
    pub is_open: bool,
    /// The kind that can be turned against him.
    pub bane: &'static str,
}

pub(super) fn spawn<T: Tactics>(thing: &Thing, sprite: Sprite, world: &mut World) -> SpriteId {
    // Only a level with a boss has clips, so the others hash as they would with no bosses in the game.
    world.clips = CLIPS.clone();
    let phase = [Phase::First, Phase::Second, Phase::Third][thing.get(PHASE) as usize - 1];
    let fight = Fight { phase, stage: Stage::Waiting, home: sprite.rect(), hits: 0 };
    world.spawn(sprite.playing("wait"), Boss { fight, tactics: T::default() })
}

pub(super) fn status<T: Tactics>(world: &World) -> Option<Status> {
    world.find_all(T::KIND).find_map(|boss| {
        let Boss { fight, tactics } = world.behaviour::<Boss<T>>(boss)?;
        (fight.stage != Stage::Waiting).then(|| Status {
            boss,
            title: T::TITLE,
            phases_won: fight.phase as i32,
            hits: fight.hits,
            hits_left: hits_left(world, boss),
            stage: fight.stage,
            age: age(boss, world),
            is_open: fight.stage == Stage::Fighting && tactics.act().1,
            bane: T::BANES[fight.phase as usize],
        })
    })
}

/// For [`Kind::phase`](crate::rules::Kind).
pub(super) fn phase<T: Tactics>(world: &World, me: SpriteId) -> u8 {
    world.behaviour::<Boss<T>>(me).map_or(0, |it| (it.fight.stage as u8) << 5 | it.tactics.act().0)
}

/// For how long a sprite has played its tag.
pub(super) fn age(me: SpriteId, world: &World) -> Ticks {
    world.animation(me).map_or(Ticks::ZERO, |playing| playing.age)
}

/// Whether his tag has played out, or has looped for so many ticks.
pub(super) fn is_done(me: SpriteId, limit: Option<u32>, world: &World) -> bool {
    world.animation(me).is_none_or(|it| it.is_over || limit.is_some_and(|limit| it.age.0 >= limit))
}

/// Breaks what has wounded him, so that the next wound has to come from elsewhere.
pub(super) fn wreck(id: SpriteId, world: &mut World) {
    WRECK.give(id, world);
    world.kill(id);
}

/// Makes him a body, if there is room for one where he is.
pub(super) fn take_room(me: SpriteId, world: &mut World) -> bool {
    world.set_layer(me, kind_of(world, me).layer);
    let fits = world.fits(me, world[me].rect());
    if !fits {
        world.set_layer(me, layers::APART);
    }
    fits
}

impl<T: Tactics> Behaviour<Hbf> for Boss<T> {
    fn update(&mut self, me: SpriteId, world: &mut World) {
        match self.fight.stage {
            Stage::Waiting => self.wait(me, world),
            Stage::Fighting if self.tactics.fight(me, self.fight, world) => self.reel(me, world),
            Stage::Fighting => {}
            _ if !is_done(me, None, world) => T::drift(me, self.fight, world),
            Stage::Entering | Stage::Reeling => self.resume(me, world),
            Stage::Defeated if T::LEAVES_REMAINS => {
                part::leave_remains(me, world);
                world.kill(me);
            }
            Stage::Fleeing | Stage::Defeated => _ = world.kill(me),
        }
    }

    fn touch(&mut self, me: SpriteId, other: SpriteId, world: &mut World) {
        if self.fight.stage == Stage::Fighting {
            self.tactics.touch(me, other, world);
        }
    }

    fn notice(&mut self, me: SpriteId, notice: Notice<Message>, world: &mut World) {
        if let (Notice::Message(message), Stage::Fighting) = (notice, self.fight.stage)
            && self.tactics.hear(message, me, world)
        {
            self.reel(me, world);
        }
    }

    fn frame(&mut self, me: SpriteId, event: FrameEvent, world: &mut World) {
        let FrameEvent::Slice(slice) = event else { return };
        let Some((_, place)) = world.slices(me).find(|it| it.0 == slice) else { return };
        let cue = match slice {
            "step" => Some(&STEP),
            "impact" => Some(&IMPACT),
            "burst" => Some(&BURST),
            "blast" => Some(&BLAST),
            "cry" => Some(T::CRY),
            _ => None,
        };
        cue.inspect(|cue| cue.give_at(place.middle(), me, world));
        self.tactics.mark(slice, place.middle(), me, self.fight, world);
    }

    fn hit(&mut self, _me: SpriteId, blow: Strike, world: &mut World) {
        part::strike(blow, world);
    }
}

impl<T: Tactics> Boss<T> {
    fn wait(&mut self, me: SpriteId, world: &mut World) {
        world.set_layer(me, layers::APART);
        let is_wired = !world.state.signals.needs(me).is_empty();
        let wakes = match is_wired {
            true => world.state.signals.is_met(me),
            false => hero_near(me, WAKING_RANGE, world).is_some(),
        };
        world[me].look.visible = wakes || !is_wired || T::WAITS_IN_VIEW;
        if wakes {
            (self.fight.home, self.fight.hits) = (world[me].rect(), hits_left(world, me));
            let toward = super::to_hero(me, world).x;
            world[me].face(toward);
            self.enter(Stage::Entering, "enter", me, world);
        }
    }

    fn enter(&mut self, stage: Stage, tag: &str, me: SpriteId, world: &mut World) {
        self.fight.stage = stage;
        world.animate_anew(me, tag);
        T::drift(me, self.fight, world);
    }

    /// A wound also clears the air of all that he has thrown.
    fn reel(&mut self, me: SpriteId, world: &mut World) {
        wound(world, me);
        if hits_left(world, me) > 0 { &WOUND } else { &LAST_WOUND }.give(me, world);
        part::wear(&[], me, world);
        world.report(me, Message::Hurt(Cause::Touch));
        world.set_layer(me, layers::APART);
        world[me].vel = Vec2::ZERO;
        self.enter(Stage::Reeling, "hurt", me, world);
    }

    fn resume(&mut self, me: SpriteId, world: &mut World) {
        world[me].vel.x = 0.0;
        match (hits_left(world, me) > 0, self.fight.phase) {
            (false, Phase::Third) => {
                VICTORY.give(me, world);
                self.enter(Stage::Defeated, "defeat", me, world);
            }
            (false, _) => {
                T::CRY.give(me, world);
                self.enter(Stage::Fleeing, "flee", me, world);
            }
            (true, _) if take_room(me, world) => {
                self.fight.stage = Stage::Fighting;
                self.tactics.begin(me, self.fight, world);
            }
            (true, _) => world.place(me, self.fight.home),
        }
    }
}
