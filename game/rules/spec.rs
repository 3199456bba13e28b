//! The settings that an author can give a thing: their types, ranges and defaults.

use std::fmt;
use std::sync::Arc;

use bb_engine::names;
use bb_engine::prelude::*;
use bb_engine::sheets::PICTURE_ENDINGS;
use serde::Serialize;

use super::wiring;

/// The longest text that a property takes, in characters.
pub(crate) const LONGEST_TEXT: usize = 400;

/// What a property accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allowed {
    /// True or false.
    Flag,
    /// A number from the first to the second.
    Number(f32, f32),
    /// A whole number from the first to the second.
    Whole(i32, i32),
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Any text.
    Text,
    /// A line of points.
    Route,
    /// The name of a signal, as text.
    Signal,
    /// A list of signals such as `a, not b`, as text.
    Needs,
    /// The name of a sheet, as text.
    Sheet,
}

impl Allowed {
    /// Whether its values are [`Value::Text`].
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::Signal | Self::Needs | Self::Sheet)
    }

    /// The one spelling of some text, if it is allowed.
    fn tidy(self, text: &str) -> Option<String> {
        match self {
            _ if text.chars().nth(LONGEST_TEXT).is_some() => None,
            Self::Signal => wiring::tidy_name(text),
            Self::Needs => wiring::tidy_needs(text),
            Self::Sheet => {
                let name = match text.trim().rsplit_once('.') {
                    Some((stem, ending)) if is_picture(ending) => stem,
                    _ => text.trim(),
                };
                let is_plain = |c: char| c.is_alphanumeric() || " _-".contains(c);
                name.chars().all(is_plain).then(|| name.into())
            }
            _ => Some(text.into()),
        }
    }
}

fn is_picture(ending: &str) -> bool {
    PICTURE_ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

impl fmt::Display for Allowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::Number(least, most) => write!(f, "a number from {least} to {most}"),
            Self::Whole(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::Choice(names) => write!(f, "one of {}", names.join(", ")),
            Self::Text => write!(f, "text of up to {LONGEST_TEXT} characters"),
            Self::Route => f.write_str(
                "a polyline in Tiled, or in a sketch offsets in tiles such as [[4, 0], [4, -2]]",
            ),
            Self::Signal => {
                write!(f, "one name of up to {} letters and digits", wiring::LONGEST_NAME)
            }
            Self::Needs => f.write_str(&wiring::needs_in_words()),
            Self::Sheet => f.write_str("the name of a sheet, with no folder"),
        }
    }
}

/// A line for the middle of a thing to follow.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Route {
    /// In pixels.
    pub points: Vec<Vec2>,
    /// Whether the points count from where the thing starts, rather than from the map's corner.
    pub relative: bool,
    /// Whether the last point leads back to the first.
    pub closed: bool,
}

impl Route {
    /// The most points that one can have. Each thing that follows it has a copy of them.
    pub(crate) const MOST_POINTS: usize = 256;
}

/// A property's value as a file gives it, before it is checked.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    /// True or false.
    Flag(bool),
    /// Any number.
    Number(f64),
    /// Any text.
    Text(String),
    /// A line of points.
    Route(Arc<Route>),
    /// Something that no property takes, with what to call it.
    Other(&'static str),
}

/// A checked value.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// A number in range.
    Number(f32),
    /// One of the allowed names.
    Choice(&'static str),
    /// Text.
    Text(Arc<str>),
    /// A line of points.
    Route(Arc<Route>),
}

/// A property, whatever its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spec {
    /// Its name in levels.
    pub name: &'static str,
    /// What it does, with its unit.
    pub help: &'static str,
    /// What it accepts.
    pub allowed: Allowed,
    pub(super) default: Fallback,
}

/// A default, in a form that a constant can hold and copy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fallback {
    None,
    Flag(bool),
    Number(f32),
    Choice(&'static str),
}

impl Spec {
    /// One of these names, by default the first.
    pub(crate) const fn choice(
        name: &'static str,
        names: &'static [&'static str],
        help: &'static str,
    ) -> Self {
        Self { name, help, allowed: Allowed::Choice(names), default: Fallback::Choice(names[0]) }
    }

    /// Its value when none is given. Text and routes have none.
    pub fn default_value(&self) -> Option<Value> {
        match self.default {
            Fallback::None => None,
            Fallback::Flag(flag) => Some(Value::Flag(flag)),
            Fallback::Number(number) => Some(Value::Number(number)),
            Fallback::Choice(name) => Some(Value::Choice(name)),
        }
    }

    /// Checks a value. A new property in Tiled is text, so text that spells a good value is one.
    pub fn check(&self, given: &Given) -> Result<Value, String> {
        let number = match given {
            Given::Number(number) => Some(*number),
            Given::Text(text) => text.trim().parse().ok(),
            _ => None,
        };
        let value = match (self.allowed, given) {
            (Allowed::Flag, Given::Flag(flag)) => Some(Value::Flag(*flag)),
            (Allowed::Flag, Given::Text(text)) => {
                text.trim().to_lowercase().parse().ok().map(Value::Flag)
            }
            (Allowed::Number(least, most), _) => number
                .map(|n| n as f32)
                .filter(|n| (least..=most).contains(n))
                .map(|n| Value::Number(n + 0.0)),
            (Allowed::Whole(least, most), _) => number
                .filter(|n| n.fract() == 0.0 && (least.into()..=most.into()).contains(n))
                .map(|n| Value::Number(n as f32 + 0.0)),
            (Allowed::Choice(choices), Given::Text(text)) => {
                choices.iter().find(|name| names::same(name, text)).map(|name| Value::Choice(name))
            }
            (allowed, Given::Text(text)) if allowed.is_text() => {
                allowed.tidy(text).map(|text| Value::Text(text.into()))
            }
            (allowed, Given::Number(number)) if allowed.is_text() => {
                allowed.tidy(&number.to_string()).map(|text| Value::Text(text.into()))
            }
            (Allowed::Route, Given::Route(route)) if route.points.len() > Route::MOST_POINTS => {
                let (name, limit) = (self.name, Route::MOST_POINTS);
                return Err(format!("`{name}` is over the limit of {limit} points; remove some"));
            }
            (Allowed::Route, Given::Route(route)) => Some(Value::Route(route.clone())),
            _ => None,
        };
        value.ok_or_else(|| {
            let found = match given {
                Given::Flag(flag) => flag.to_string(),
                Given::Number(number) => format!("{number:?}").trim_end_matches(".0").into(),
                Given::Text(text) => names::quoted(text),
                Given::Route(_) => "a line of points".into(),
                Given::Other(what) => (*what).into(),
            };
            let meant = match (self.allowed, given) {
                (Allowed::Choice(choices), Given::Text(text)) => {
                    names::nearest(text, choices.iter().copied())
                }
                (Allowed::Flag, Given::Text(text)) => names::nearest(text, ["true", "false"]),
                _ => None,
            };
            let hint = meant.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default();
            format!("`{}` must be {}, not {found}{hint}", self.name, self.allowed)
        })
    }

    /// The one among `specs` that a name means. `owner` is what has them, for the message.
    pub fn find(
        specs: impl Iterator<Item = Self> + Clone,
        name: &str,
        owner: &str,
    ) -> Result<Self, String> {
        specs.clone().find(|spec| names::same(spec.name, name)).ok_or_else(|| {
            let known: Vec<_> = specs.map(|spec| spec.name).collect();
            let hint = names::nearest(name, known.iter().copied())
                .map_or(".".into(), |name| format!("; did you mean `{name}`?"));
            let (name, known) = (names::quoted(name), known.join(", "));
            format!("unknown property {name}{hint} The properties of {owner} are {known}")
        })
    }
}
