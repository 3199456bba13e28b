//! Custom properties, and how they are inherited.

use std::path::PathBuf;
use std::sync::Arc;

use super::Origin;
use crate::draw::Colour;
use crate::geom::Vec2;
use crate::names;

/// The value of a property. An enum is a [`Value::Text`] or an [`Value::Int`], as its project says.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Tiled's `bool`.
    Bool(bool),
    /// Tiled's `int`.
    Int(i64),
    /// Tiled's `float`. It is always finite.
    Float(f64),
    /// Tiled's `string`.
    Text(String),
    /// A colour, unless it was left unset.
    Colour(Option<Colour>),
    /// A path for the [`Files`](crate::files::Files) that the map came from, unless it was left
    /// unset. The file need not exist.
    File(Option<PathBuf>),
    /// An id for [`Map::object`](super::Map::object), unless it was left unset.
    Object(Option<u32>),
    /// The members of a custom class, over its defaults if its project was found. LDtk's tiles, and
    /// its references to entities of other levels, are classes with the keys that LDtk gives them.
    Class(Properties),
    /// A list of values.
    List(Vec<Value>),
    /// LDtk's `Point`: the middle of its cell. Multiply it by [`Map::scale`](super::Map::scale) if
    /// the map has been scaled.
    Point(Vec2),
}

impl Value {
    pub(super) fn flag(&self) -> Option<bool> {
        match self {
            &Self::Bool(flag) => Some(flag),
            &Self::Int(whole) => Some(whole != 0),
            Self::Text(text) => match &*names::normal(text) {
                "true" | "yes" | "1" => Some(true),
                "false" | "no" | "0" => Some(false),
                _ => None,
            },
            _ => None,
        }
    }
}

/// A named value.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// The name as it was typed.
    pub name: String,
    /// The value.
    pub value: Value,
    /// Where it was set, which for an inherited property is in the template, tileset or project.
    pub origin: Origin,
    /// Whether it comes with its owner's class: a default in Tiled, or a tag in LDtk.
    pub is_default: bool,
}

/// The properties of something, with those that it inherits.
///
/// Names match as in [`names::same`], so an object's `Speed` overrides its tile's `speed`. The
/// members of a class are inherited one by one.
#[derive(Clone, Debug, Default)]
pub struct Properties {
    /// The nearest first, and defaults last. None is empty. Sharing the sets keeps many objects with one tile small.
    sets: Vec<Arc<[Keyed]>>,
}

/// A property beside the key that its set is sorted by.
type Keyed = (String, Property);

fn are_defaults(set: &[Keyed]) -> bool {
    set[0].1.is_default
}

fn key(name: &str) -> String {
    names::normal(name).replace('_', "")
}

impl Properties {
    /// Of two properties with the very same name the later counts, as in Tiled.
    pub(super) fn new(list: Vec<Property>) -> Self {
        let mut set: Vec<Keyed> = list.into_iter().rev().map(|p| (key(&p.name), p)).collect();
        set.sort_by(|a, b| (&a.0, &a.1.name).cmp(&(&b.0, &b.1.name)));
        set.dedup_by(|a, b| a.1.name == b.1.name);
        Self { sets: if set.is_empty() { Vec::new() } else { vec![set.into()] } }
    }

    /// These properties, with `inherited` showing through where they set nothing or have a default.
    pub(super) fn over(mut self, inherited: &Self) -> Self {
        if inherited.is_empty() {
            return self;
        }
        for set in self.sets.iter_mut().filter(|set| !are_defaults(set)) {
            for index in 0..set.len() {
                let property = &set[index].1;
                if let Value::Class(members) = &property.value
                    && let Some(Value::Class(under)) = inherited.value(&property.name)
                {
                    let merged = members.clone().over(under);
                    Arc::make_mut(set)[index].1.value = Value::Class(merged);
                }
            }
        }
        self.sets.retain(|own| !inherited.sets.iter().any(|set| Arc::ptr_eq(own, set)));
        self.sets.extend(inherited.sets.iter().cloned());
        self.sets.sort_by_key(|set| are_defaults(set));
        self
    }

    pub(super) fn without_defaults(&self) -> Self {
        Self { sets: self.sets.iter().filter(|set| !are_defaults(set)).cloned().collect() }
    }

    /// How many [`Self::over`] has to go through.
    pub(super) fn weight(&self) -> usize {
        let own = self.sets.iter().filter(|set| !are_defaults(set)).flat_map(|set| set.iter());
        let inside = |value: &Value| if let Value::Class(it) = value { it.weight() } else { 0 };
        own.map(|(_, property)| 1 + inside(&property.value)).sum()
    }

    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        let key = if self.is_empty() { return None } else { key(name) };
        self.sets.iter().find_map(|set| {
            let exact = set.binary_search_by(|(k, p)| (k, &*p.name).cmp(&(&key, name)));
            let found = exact.or_else(|_| set.binary_search_by(|(k, _)| k.cmp(&key)));
            found.ok().map(|index| &set[index].1)
        })
    }

    /// The value of the property of this name.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.get(name).map(|property| &property.value)
    }

    /// The property of this name as a flag, if it is a `bool` or can be taken for one. Tiled once
    /// had only text.
    pub fn flag(&self, name: &str) -> Option<bool> {
        self.value(name)?.flag()
    }

    /// Every property that is not overridden, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = &Property> {
        let mut all: Vec<&Keyed> = Vec::new();
        for set in &self.sets {
            let nearer = all.len();
            for keyed in set.iter() {
                if all[..nearer].binary_search_by(|(key, _)| key.cmp(&keyed.0)).is_err() {
                    all.push(keyed);
                }
            }
            all.sort_by(|a, b| a.0.cmp(&b.0));
        }
        all.into_iter().map(|(_, property)| property)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
