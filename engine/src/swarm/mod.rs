//! Bullets, sparks and crowds that are too many to be sprites.
//!
//! A [`Swarm`] keeps its [`Member`]s in columns and moves them with SIMD. A grid of marks picks out
//! the few that are near a wall or a sprite, and only those are swept exactly.

mod batch;
mod buckets;
mod chase;
mod columns;
mod crew;
mod layout;
mod marks;
mod meeting;
mod member;
mod pass;
mod rules;
mod set;
mod step;
mod sweep;
mod targets;

use std::fmt;

use serde::Serialize;

pub use self::chase::Chase;
pub use self::member::Member;
pub use self::rules::{AtSprite, AtWall, Rules};
pub use self::set::{SwarmHit, SwarmId, Swarms};
pub(crate) use self::step::Surroundings;
pub(crate) use self::sweep::{Barrier, Impact};
pub(crate) use self::targets::Target;

use self::columns::Columns;
use self::step::Scratch;
use crate::collision::Layer;
use crate::geom::{Area, IVec2, Rect, Vec2};
use crate::intern::Name;
use crate::time::Ticks;

/// Many small things of one kind, which fly by the same [`Rules`] and have no hooks of their own.
///
/// In a [`World`](crate::World) they meet tiles, dirt, and the sprites whose layers meet theirs. As a
/// [crowd](Swarm::chasing) they keep apart, and [`World::each_member_hit`](crate::World::each_member_hit)
/// has them meet another swarm.
///
/// ```
/// use bb_engine::prelude::*;
///
/// let mut world = World::from_text((), "....\n####", |_, _, _| None).unwrap();
/// let sparks = Swarm::new("spark", 2, 2).accelerating(vec2(0.0, 0.2)).at_wall(AtWall::Stop);
/// let sparks = world.add_swarm(sparks);
/// world.swarms[sparks].spawn(Member::new(vec2(8.0, 4.0), vec2(1.0, -1.0)).lasting(Ticks(60)));
///
/// (0..59).for_each(|_| world.step(Buttons::NONE));
/// assert!(world.swarms[sparks].members().all(|spark| world.swarms[sparks].rect_of(&spark).bottom() == 16));
/// world.step(Buttons::NONE);
/// assert!(world.swarms[sparks].is_empty());
/// ```
#[derive(Clone, Serialize)]
pub struct Swarm {
    /// How its members move.
    pub rules: Rules,
    /// What they chase, if they are a crowd.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chase: Option<Chase>,
    /// The name of their sheet: at first, its kind.
    #[serde(skip)]
    pub sheet: Name,
    /// The tag of the animation that each plays from its birth: at first, `idle`.
    #[serde(skip)]
    pub animation: Name,
    /// Greater depths are drawn in front.
    #[serde(skip)]
    pub depth: i32,
    /// Whether it is drawn with the world's sprites.
    #[serde(skip)]
    pub visible: bool,
    kind: Name,
    members: Columns,
    /// How many it has spawned. This wraps round.
    spawned: u32,
    /// The last tick's.
    impacts: Vec<Impact>,
    /// The serial numbers of each sprite and of a member that was inside it in the last tick, in order.
    piercing: Vec<(u64, u32)>,
    #[serde(skip)]
    scratch: Scratch,
}

impl Swarm {
    /// An empty swarm on the first layer, whose members have boxes of `width` by `height`, fly
    /// straight, die at walls and are spent on sprites.
    pub fn new(kind: &str, width: i32, height: i32) -> Self {
        let kind = Name::new(kind);
        Self {
            rules: Rules::new(IVec2::new(width, height)),
            chase: None,
            sheet: kind,
            animation: Name::new("idle"),
            depth: 0,
            visible: true,
            kind,
            members: Columns::default(),
            spawned: 0,
            impacts: Vec::new(),
            piercing: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Starts it on this layer.
    pub fn on(self, layer: Layer) -> Self {
        Self { rules: Rules { layer, ..self.rules }, ..self }
    }

    /// Starts it with this acceleration, such as gravity or wind.
    pub fn accelerating(self, acceleration: Vec2) -> Self {
        Self { rules: Rules { acceleration, ..self.rules }, ..self }
    }

    /// Starts it losing this share of its speed in each tick.
    pub fn with_drag(self, drag: f32) -> Self {
        Self { rules: Rules { drag, ..self.rules }, ..self }
    }

    /// Starts it doing this at walls.
    pub fn at_wall(self, at_wall: AtWall) -> Self {
        Self { rules: Rules { at_wall, ..self.rules }, ..self }
    }

    /// Starts it doing this at sprites.
    pub fn at_sprite(self, at_sprite: AtSprite) -> Self {
        Self { rules: Rules { at_sprite, ..self.rules }, ..self }
    }

    /// Starts it removing the members that leave this box.
    pub fn within(self, bounds: Rect) -> Self {
        Self { rules: Rules { bounds, ..self.rules }, ..self }
    }

    /// Starts it with this animation.
    pub fn playing(self, animation: &str) -> Self {
        Self { animation: animation.into(), ..self }
    }

    /// Starts it drawn at this depth.
    pub fn at_depth(self, depth: i32) -> Self {
        Self { depth, ..self }
    }

    /// What its members are.
    pub fn kind(&self) -> &'static str {
        self.kind.as_str()
    }

    /// How many members it has.
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a member, unless it has no time to live, or its place is not a number or is beyond
    /// [`Member::FURTHEST`].
    #[inline]
    pub fn spawn(&mut self, member: Member) {
        if let Some(member) = member.checked() {
            self.members.push(Member { age: Ticks::ZERO, serial: self.spawned, ..member });
            self.spawned = self.spawned.wrapping_add(1);
        }
    }

    /// The box of a member.
    #[inline]
    pub fn rect_of(&self, member: &Member) -> Rect {
        let far = Vec2::splat(crate::limits::COORDINATE as f32);
        member::box_at(member.at.clamp(-far, far), self.rules.checked_size())
    }

    /// Each member. The order is the same on every run, but is not that of their ages.
    pub fn members(&self) -> impl ExactSizeIterator<Item = Member> {
        (0..self.len()).map(|index| self.members.get(index))
    }

    /// Each member whose box overlaps a rectangle, pixel, circle or ray. It looks at all of them,
    /// eight at a time.
    pub fn members_in(&self, area: impl Area) -> impl Iterator<Item = Member> {
        self.places_in(area).map(|index| self.members.get(index))
    }

    /// Removes those that [`Swarm::members_in`] gives, and returns how many they were.
    pub fn remove_in(&mut self, area: impl Area) -> usize {
        let mut places = std::mem::take(&mut self.scratch.places);
        places.extend(self.places_in(area));
        let removed = places.len();
        self.members.remove(places.drain(..).rev());
        self.scratch.places = places;
        removed
    }

    /// Lets `keep` change each member, and removes those for which it gives false, or that it leaves
    /// as [`Swarm::spawn`] would not take them.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Member) -> bool) {
        let mut kept = 0;
        for index in 0..self.len() {
            let mut member = self.members.get(index);
            let Member { age, serial, .. } = member;
            if keep(&mut member)
                && let Some(member) = member.checked()
            {
                self.members.set(kept, Member { age, serial, ..member });
                kept += 1;
            }
        }
        self.members.truncate(kept);
    }

    /// Removes every member.
    pub fn clear(&mut self) {
        self.members.truncate(0);
    }

    /// The bytes that a clone allocates.
    fn footprint(&self) -> usize {
        let news = size_of_val(&*self.impacts) + size_of_val(&*self.piercing);
        self.members.footprint() + news
    }

    /// The same with no members.
    pub(crate) fn emptied(&self) -> Self {
        let (impacts, piercing, scratch) = Default::default();
        let members = Columns { clock: self.members.clock, ..Columns::default() };
        Self { members, impacts, piercing, scratch, ..*self }
    }

    pub(crate) fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    fn places_in(&self, area: impl Area) -> impl Iterator<Item = usize> {
        let (bounds, size) = (member::within_reach(area.bounds()), self.rules.checked_size());
        let near =
            self.members.between((bounds.min() - size).as_vec2(), (bounds.max() + size).as_vec2());
        near.filter(move |&index| {
            let rect = member::box_at(self.members.motion(index).0, size);
            rect.overlaps(bounds) && area.meets(rect)
        })
    }
}

impl Extend<Member> for Swarm {
    fn extend<I: IntoIterator<Item = Member>>(&mut self, members: I) {
        members.into_iter().for_each(|member| self.spawn(member));
    }
}

impl fmt::Debug for Swarm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Swarm({} x {})", self.len(), self.kind())
    }
}
