//! What only some sprites have. A sprite that has none of it pays for none of it.

use std::sync::Arc;

use serde::Serialize;
use smallvec::SmallVec;

use super::{Distortion, Game, SpriteId, World};
use crate::time::Ticks;

/// A closure that clones of a world share. It keeps no state of its own.
pub(super) type Action<G> = Arc<dyn Fn(SpriteId, &mut World<G>) + Send + Sync>;

pub(super) type Condition<G> = Arc<dyn Fn(SpriteId, &World<G>) -> bool + Send + Sync>;

/// A closure that waits for a time or a condition.
#[derive(Clone, Serialize)]
#[serde(bound = "")]
pub(super) struct Trigger<G: Game> {
    pub serial: u64,
    /// The first tick in which it may fire.
    pub due: Ticks,
    /// How long until it fires again, if it does.
    pub period: Option<Ticks>,
    #[serde(skip)]
    pub condition: Option<Condition<G>>,
    #[serde(skip)]
    pub action: Action<G>,
}

/// What a sprite's variable can hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Value {
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// Yes or no.
    Bool(bool),
    /// A name.
    Name(&'static str),
    /// Another sprite.
    Sprite(SpriteId),
}

macro_rules! values {
    ($($variant:ident $held:ty),*) => {$(
        impl From<$held> for Value {
            fn from(held: $held) -> Self {
                Self::$variant(held)
            }
        }

        impl TryFrom<Value> for $held {
            type Error = Value;

            fn try_from(value: Value) -> Result<Self, Value> {
                if let Value::$variant(held) = value { Ok(held) } else { Err(value) }
            }
        }
    )*};
}

values!(Int i32, Float f32, Bool bool, Name &'static str, Sprite SpriteId);

#[derive(Clone)]
pub(super) struct Extras<G: Game> {
    variables: SmallVec<[(&'static str, Value); 1]>,
    pub triggers: Vec<Trigger<G>>,
    on_death: Vec<Action<G>>,
}

impl<G: Game> Extras<G> {
    pub(crate) fn affect_play(&self) -> bool {
        self.variables.len() + self.triggers.len() + self.on_death.len() > 0
    }

    /// The bytes that a clone takes, apart from its own size.
    pub(crate) fn footprint(&self) -> usize {
        let variables = if self.variables.spilled() { size_of_val(&self.variables[..]) } else { 0 };
        variables + size_of_val(&self.triggers[..]) + size_of_val(&self.on_death[..])
    }
}

impl<G: Game> Serialize for Extras<G> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.variables[..], &self.triggers, self.on_death.len()).serialize(serializer)
    }
}

impl<G: Game> World<G> {
    /// Sets a named variable of a sprite: state that other sprites and closures can reach.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let chest = world.spawn(Sprite::new("chest", Rect::new(0, 0, 8, 8)), ());
    /// assert_eq!(world.variable::<i32>(chest, "coins"), None);
    /// world.set_variable(chest, "coins", 3);
    /// assert_eq!(world.variable(chest, "coins"), Some(3));
    /// ```
    pub fn set_variable(&mut self, id: SpriteId, name: &'static str, value: impl Into<Value>) {
        let Some(Extras { variables, .. }) = self.extras_mut(id) else { return };
        match variables.iter_mut().find(|variable| variable.0 == name) {
            Some(variable) => variable.1 = value.into(),
            None => variables.push((name, value.into())),
        }
    }

    /// A sprite's variable, if it has been set to a value of this type.
    pub fn variable<T: TryFrom<Value>>(&self, id: SpriteId, name: &str) -> Option<T> {
        let variables = &self.extras.get(&id)?.variables;
        variables.iter().find(|variable| variable.0 == name)?.1.try_into().ok()
    }

    /// Runs a closure when a sprite dies, after its `death` hook. It gets the dead sprite's handle.
    pub fn on_death(
        &mut self,
        id: SpriteId,
        action: impl Fn(SpriteId, &mut Self) + Send + Sync + 'static,
    ) {
        if let Some(extras) = self.extras_mut(id) {
            extras.on_death.push(Arc::new(action));
        }
    }

    /// Bends how a sprite is drawn, or with `None` straightens it.
    pub fn distort(&mut self, id: SpriteId, distortion: impl Into<Option<Distortion>>) {
        self.store.distort(id, distortion.into());
    }

    /// How a sprite is bent.
    pub fn distortion(&self, id: SpriteId) -> Option<Distortion> {
        self.store.distortions.get(&id).copied()
    }

    /// A living sprite's extras, which come into being here.
    pub(super) fn extras_mut(&mut self, id: SpriteId) -> Option<&mut Extras<G>> {
        self.get_mut(id)?.has_extras = true;
        Some(self.extras.entry(id).or_insert_with(|| Extras {
            variables: SmallVec::new(),
            triggers: Vec::new(),
            on_death: Vec::new(),
        }))
    }

    pub(super) fn run_death_closures(&mut self, id: SpriteId) {
        if let Some(extras) = self.extras.get_mut(&id) {
            std::mem::take(&mut extras.on_death).iter().for_each(|action| action(id, self));
        }
    }
}
