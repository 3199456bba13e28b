//! Attributes and keys as typed values. One that is absent or empty is `None`, and one of the wrong
//! type is a fault.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Element, Scalar};
use crate::draw::Colour;
use crate::files::FileError;
use crate::geom::{Vec2, vec2};
use crate::{limits, names};

const FAR: i64 = limits::COORDINATE as i64;
pub(crate) const COUNT: RangeInclusive<i64> = 0..=u32::MAX as i64;
pub(crate) const PLACE: RangeInclusive<i64> = -FAR..=FAR;
pub(crate) const PIXELS: RangeInclusive<i64> = 0..=limits::IMAGE_SIDE as i64;
pub(crate) const TILE_SIDE: RangeInclusive<i64> = 1..=limits::IMAGE_SIDE as i64;

type Read<T> = Result<Option<T>, FileError>;

impl Scalar<'_> {
    pub(crate) fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Text(text) => text.trim().parse().ok().filter(|number: &f64| number.is_finite()),
            _ => None,
        }
    }

    pub(crate) fn whole(self) -> Option<i64> {
        match self {
            Self::Text(text) if let Ok(whole) = text.trim().parse() => Some(whole),
            _ => self.number().map(|it| it as i64).filter(|&it| Some(it as f64) == self.number()),
        }
    }

    /// A number that is no further from 0 than [`limits::COORDINATE`].
    pub(crate) fn coordinate(self) -> Option<f32> {
        self.number().filter(|number| number.abs() <= FAR as f64).map(|number| number as f32)
    }

    pub(crate) fn flag(self) -> Option<bool> {
        match self {
            Self::Flag(flag) => Some(flag),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.trim().eq_ignore_ascii_case("false") => Some(false),
            _ => self.whole().filter(|whole| (0..=1).contains(whole)).map(|whole| whole == 1),
        }
    }

    /// `#rrggbb` or `#aarrggbb`, with or without the `#`.
    pub(crate) fn colour(self) -> Option<Colour> {
        let Self::Text(text) = self else { return None };
        let digits = text.trim().trim_start_matches('#');
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        match digits.len() {
            6 => Some(Colour::rgba(r, g, b, 255)),
            8 => Some(Colour::rgba(r, g, b, a)),
            _ => None,
        }
    }

    pub(crate) fn is_blank(self) -> bool {
        matches!(self, Self::Text(text) if text.trim().is_empty())
    }
}

/// As it is quoted in a message.
impl fmt::Display for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Flag(flag) => format!("`{flag}`"),
            Self::Number(number) => names::quoted(&number.to_string()),
            Self::Text(text) => names::quoted(text.trim()),
            Self::List => "a list".into(),
            Self::Table => "an object in braces".into(),
        })
    }
}

impl<'a> Element<'a> {
    /// A value just as it was written.
    pub(crate) fn raw(self, name: &str) -> Option<Scalar<'a>> {
        match self {
            Self::Xml(tag) => tag.attribute(name).map(Scalar::Text),
            Self::Json(value) => value.get(name)?.scalar(),
        }
    }

    /// Text without the spaces round it.
    pub(crate) fn text(self, name: &str) -> Option<&'a str> {
        let Scalar::Text(text) = self.raw(name)? else { return None };
        Some(text.trim()).filter(|text| !text.is_empty())
    }

    /// Text that must be there.
    pub(crate) fn needed_text(self, name: &str) -> Result<&'a str, FileError> {
        self.text(name).ok_or_else(|| self.lacks(name, "some text"))
    }

    pub(crate) fn whole(self, name: &str, range: RangeInclusive<i64>) -> Read<i64> {
        self.typed(name, |it| it.whole().filter(|it| range.contains(it)), || wholes(&range))
    }

    /// A whole number that must be there.
    pub(crate) fn needed(self, name: &str, range: RangeInclusive<i64>) -> Result<i64, FileError> {
        self.whole(name, range.clone())?.ok_or_else(|| self.lacks(name, &wholes(&range)))
    }

    pub(crate) fn number(self, name: &str) -> Read<f32> {
        let wanted = || format!("a number within the limit of {FAR} either side of 0");
        self.typed(name, Scalar::coordinate, wanted)
    }

    /// Two numbers, each of which is `usual` if it is not there.
    pub(crate) fn pair(self, [x, y]: [&str; 2], usual: f32) -> Result<Vec2, FileError> {
        Ok(vec2(self.number(x)?.unwrap_or(usual), self.number(y)?.unwrap_or(usual)))
    }

    pub(crate) fn flag(self, name: &str) -> Read<bool> {
        let wanted = || if self.xml().is_some() { "0 or 1" } else { "true or false" }.into();
        self.typed(name, Scalar::flag, wanted)
    }

    pub(crate) fn colour(self, name: &str) -> Read<Colour> {
        self.typed(name, Scalar::colour, || "a colour such as #ff8800".into())
    }

    /// The meaning of one of some words, however it is capitalised or spaced.
    pub(crate) fn choice<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Read<T> {
        let find = |typed| {
            let Scalar::Text(typed) = typed else { return None };
            choices.iter().find(|(word, _)| names::same(word, typed)).map(|&(_, meaning)| meaning)
        };
        let words = || Vec::from_iter(choices.iter().map(|&(word, _)| word)).join(", ");
        self.typed(name, find, || format!("one of {}", words()))
    }

    pub(crate) fn typed<T>(
        self,
        name: &str,
        read: impl FnOnce(Scalar<'a>) -> Option<T>,
        wanted: impl FnOnce() -> String,
    ) -> Read<T> {
        let Some(value) = self.raw(name).filter(|value| !value.is_blank()) else { return Ok(None) };
        read(value).map(Some).ok_or_else(|| {
            let of = self.xml().map(|tag| format!(" of <{}>", tag.name())).unwrap_or_default();
            self.origin_of(name).error(format!("`{name}`{of} is {value}; make it {}", wanted()))
        })
    }

    pub(crate) fn lacks(self, name: &str, wanted: &str) -> FileError {
        let this = self.xml().map_or("what starts here".into(), |tag| format!("<{}>", tag.name()));
        self.error(format!("{this} has no `{name}`; give it {wanted}"))
    }
}

fn wholes(range: &RangeInclusive<i64>) -> String {
    format!("a whole number from {} to the limit of {}", range.start(), range.end())
}
