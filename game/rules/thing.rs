//! One thing as a level places it.

use std::sync::Arc;

use bb_engine::prelude::*;
use serde::Serialize;

use super::property::FromValue;
use super::wiring::{self, NEEDS, SENDS};
use super::{
    Allowed, Choice, EnemyType, Given, Kind, Need, Placing, Property, Route, Spec, Value, World,
    harm, layers,
};

const GRAVITY: Property<Gravity> = Property::choice(
    "gravity",
    "down",
    "The side that it stands on, and the way it falls at first. Turning or flipping it in Tiled sets this.",
);
const FACING: Property<Dir> = Property::choice(
    "facing",
    "right",
    "The way it looks at first, on the screen. On a wall that is up or down. Flipping it in Tiled sets this.",
);
const SHADOW: Property<bool> = Property::flag("shadow", true, "False takes its drop shadow away.");
const SKIN: Property<Option<Arc<str>>> = Property::text_of(
    Allowed::Sheet,
    "skin",
    "Another sheet to draw it from, which has the tags of its own.",
);
const SENDS_WHEN_DEAD: Spec =
    wiring::sends("The signal that is on once every enemy that sends it is dead.").spec;

const fn hits(kind: &Kind) -> Property<i32> {
    let help = match kind.enemy {
        Some(EnemyType::Boss) => "How many wounds end his phase.",
        _ => "How many arrows or stomps kill it.",
    };
    Property::whole("hits", kind.hits, [1, 99], help)
}

fn name_of(dir: Dir) -> Option<&'static str> {
    Some(Dir::NAMES[Dir::VALUES.iter().position(|&it| it == dir)?])
}

/// A kind, a place and the properties that were set.
#[derive(Clone, Debug)]
pub struct Thing {
    /// What it is.
    pub kind: &'static Kind,
    /// Its cell in a sketch, or its object's box in Tiled.
    pub area: Rect,
    /// Its line in the level's file.
    pub line: u32,
    /// Those that differ from their defaults, in order of name.
    values: Vec<(&'static str, Value)>,
}

impl Thing {
    /// The properties of every kind that is not a zone.
    pub const SHARED: [Spec; 3] = [GRAVITY.spec, FACING.spec, SHADOW.spec];

    /// A thing with no properties set.
    pub fn new(kind: &'static Kind, area: Rect, line: u32) -> Self {
        Self { kind, area, line, values: Vec::new() }
    }

    /// All the properties that a kind takes.
    pub fn properties(kind: &Kind) -> impl Iterator<Item = Spec> + Clone {
        let shared = if kind.placing == Placing::Fills { 0 } else { Self::SHARED.len() };
        let own = kind.properties.iter().copied().chain(Self::enemy_properties(kind));
        own.chain(Self::SHARED.into_iter().take(shared))
    }

    /// The properties that a kind has for being an enemy.
    pub fn enemy_properties(kind: &Kind) -> impl Iterator<Item = Spec> + Clone + use<> {
        let count = match kind.enemy {
            None => 0,
            Some(_) if kind.layer == layers::HAZARD => 1,
            Some(EnemyType::Indestructible) => 2,
            Some(_) => 3,
        };
        [SKIN.spec, SENDS_WHEN_DEAD, hits(kind).spec].into_iter().take(count)
    }

    /// Whether its kind has a property, such as `sends` or `needs`.
    pub fn takes(&self, property: &str) -> bool {
        Self::properties(self.kind).any(|spec| spec.name == property)
    }

    /// A thing of another kind in `area`, which stands and faces as this one does, and has its
    /// value of the property that is named `also`.
    pub(crate) fn lookalike(&self, kind: &'static Kind, area: Rect, also: &str) -> Self {
        let is_shared = |(name, _): &&(&str, Value)| {
            *name == also || Self::SHARED.iter().any(|it| it.name == *name)
        };
        Self {
            kind,
            area,
            line: 0,
            values: self.values.iter().filter(is_shared).cloned().collect(),
        }
    }

    /// Puts it into a world, with its links, skin and strength.
    pub fn spawn(&self, world: &mut World) -> SpriteId {
        let id = (self.kind.spawn)(self, world);
        world.state.signals.connect(self, id);
        if let Some(skin) = self.skin() {
            world[id].look.sheet = skin.into();
        }
        let hits = self.get(hits(self.kind));
        if hits != self.kind.hits {
            harm::set_strength(world, id, hits);
        }
        id
    }

    /// The signal that it switches on.
    pub fn sends(&self) -> Option<&str> {
        self.text(SENDS.spec)
    }

    /// The signals that it waits for.
    pub fn needs(&self) -> impl Iterator<Item = Need<&str>> {
        wiring::items(self.text(NEEDS.spec).unwrap_or_default())
    }

    /// Whether it works as a level starts, when every signal is off.
    pub(crate) fn is_met_at_first(&self) -> bool {
        self.needs().all(|need| !need.on)
    }

    /// The sheet that it is drawn from in place of its kind's.
    pub fn skin(&self) -> Option<&str> {
        self.text(SKIN.spec)
    }

    fn text(&self, spec: Spec) -> Option<&str> {
        self.values.iter().find_map(|value| match value {
            (name, Value::Text(text)) if *name == spec.name => Some(&**text),
            _ => None,
        })
    }

    /// Sets a property, or says what is wrong and what is allowed.
    pub fn set(&mut self, name: &str, given: &Given) -> Result<(), String> {
        let spec = Spec::find(Self::properties(self.kind), name, &format!("`{}`", self.kind.name))?;
        self.put(spec, spec.check(given)?);
        Ok(())
    }

    /// Stands it with its feet toward `down`, looking toward `ahead`. A zone is left as it is.
    pub(crate) fn orient(&mut self, down: Dir, ahead: Dir) {
        // Of the two ways along a wall, down is the default, which `facing` spells as right.
        let ahead = if ahead == Dir::Down { Dir::Right } else { ahead };
        for (spec, dir) in [(GRAVITY.spec, down), (FACING.spec, ahead)] {
            if let Some(name) = name_of(dir).filter(|_| self.kind.placing != Placing::Fills) {
                self.put(spec, Value::Choice(name));
            }
        }
    }

    /// Turns its `direction`, if it has one that is a side of the screen.
    pub(crate) fn turn_direction(&mut self, turn: impl Fn(Dir) -> Dir) {
        if let Some(&spec) = self.kind.properties.iter().find(|spec| spec.name == "direction")
            && let Some(Value::Choice(now)) = self.value(&spec)
            && let Some(place) = Dir::NAMES.iter().position(|&name| name == now)
            && let Some(turned) = name_of(turn(Dir::VALUES[place]))
        {
            // A kind that does not take that direction keeps the one it has.
            _ = self.set(spec.name, &Given::Text(turned.into()));
        }
    }

    /// Gives a property its default again, or no value.
    pub(crate) fn unset(&mut self, name: &str) {
        self.values.retain(|value| value.0 != name);
    }

    fn put(&mut self, spec: Spec, value: Value) {
        self.values.retain(|(name, _)| *name != spec.name);
        let is_no_name = spec.allowed != Allowed::Text && value == Value::Text("".into());
        if !is_no_name && Some(&value) != spec.default_value().as_ref() {
            let at = self.values.partition_point(|(name, _)| *name < spec.name);
            self.values.insert(at, (spec.name, value));
        }
    }

    /// The properties that differ from their defaults, in order of name.
    pub fn values(&self) -> &[(&'static str, Value)] {
        &self.values
    }

    /// A property's value, or its default.
    pub fn get<T: FromValue>(&self, property: Property<T>) -> T {
        property.read(self.value(&property.spec))
    }

    /// As [`Self::get`], whatever its type. Text and routes that are not set have none.
    pub(crate) fn value(&self, spec: &Spec) -> Option<Value> {
        let set = self.values.iter().find(|(name, _)| *name == spec.name);
        set.map(|(_, value)| value.clone()).or_else(|| spec.default_value())
    }

    /// A route property, if it is set, as a path for the thing's middle at `speed` pixels a tick.
    /// It goes round a closed route, and to and fro along an open one.
    pub(crate) fn follower(
        &self,
        route: Property<Option<Arc<Route>>>,
        speed: f32,
    ) -> Option<Follower> {
        let start = self.sprite().rect().centre().as_vec2();
        Some(Follower::new(self.path(&*self.get(route)?), start, speed))
    }

    /// The paths of all its routes.
    pub fn paths(&self) -> impl Iterator<Item = Path> {
        self.values.iter().filter_map(|(_, value)| match value {
            Value::Route(route) => Some(self.path(route)),
            _ => None,
        })
    }

    /// The pixel from which the points of one of its routes count.
    pub(crate) fn origin_of(&self, route: &Route) -> IVec2 {
        if route.relative { self.sprite().rect().centre() } else { IVec2::ZERO }
    }

    fn path(&self, route: &Route) -> Path {
        let origin = self.origin_of(route);
        let end = if route.closed { PathEnd::Loop } else { PathEnd::TurnBack };
        Path::new(route.points.iter().map(|&point| origin.as_vec2() + point), end)
    }

    /// Its sprite, placed and turned as the level says.
    pub fn sprite(&self) -> Sprite {
        let gravity = self.get(GRAVITY);
        let mut sprite =
            self.kind.sprite(self.area, gravity.dir().unwrap_or(Dir::Down)).with_gravity(gravity);
        let backward = matches!(self.get(FACING), Dir::Left | Dir::Up);
        if backward != matches!(sprite.ahead(), Dir::Left | Dir::Up) {
            sprite.turn_round();
        }
        sprite.look.shadow &= self.get(SHADOW);
        sprite
    }
}

/// For the level's hash: what decides play, and not where in the file it was written.
impl Serialize for Thing {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shapes_play = |(name, value): &&(&str, Value)| {
            let is_link = [SENDS.spec.name, NEEDS.spec.name].contains(name);
            is_link || *name != SHADOW.spec.name && !matches!(value, Value::Text(_))
        };
        let values: Vec<_> = self.values.iter().filter(shapes_play).collect();
        (self.kind.name, self.sprite().rect(), values).serialize(serializer)
    }
}
