//! Properties as a kind declares and reads them, each with the type that it gives.

use std::marker::PhantomData;
use std::sync::Arc;

use bb_engine::prelude::*;

use super::spec::{Allowed, Fallback, Route, Spec, Value};

/// A property that gives a `T`. A kind declares it as a constant and lists its `spec`.
///
/// ```
/// use hbf::rules::Property;
///
/// const SPEED: Property<f32> = Property::number("speed", 4.5, [0.5, 12.0], "In tiles a second.");
/// ```
#[derive(Debug)]
pub struct Property<T> {
    /// What the registry lists.
    pub spec: Spec,
    gives: PhantomData<T>,
}

impl<T> Property<T> {
    const fn new(
        name: &'static str,
        help: &'static str,
        allowed: Allowed,
        default: Fallback,
    ) -> Self {
        Self { spec: Spec { name, help, allowed, default }, gives: PhantomData }
    }
}

impl<T: FromValue> Property<T> {
    /// A value that its own `spec` has checked, or with `None` its default.
    pub fn read(&self, value: Option<Value>) -> T {
        let value = value.or_else(|| self.spec.default_value());
        T::from_value(value).expect("a property's values and default are of its own type")
    }
}

impl Property<bool> {
    /// True or false.
    pub(crate) const fn flag(name: &'static str, default: bool, help: &'static str) -> Self {
        Self::new(name, help, Allowed::Flag, Fallback::Flag(default))
    }
}

impl Property<f32> {
    /// A number in a range that includes both its ends.
    pub const fn number(
        name: &'static str,
        default: f32,
        range: [f32; 2],
        help: &'static str,
    ) -> Self {
        Self::new(name, help, Allowed::Number(range[0], range[1]), Fallback::Number(default))
    }
}

impl Property<i32> {
    /// A whole number in a range that includes both its ends.
    pub(crate) const fn whole(
        name: &'static str,
        default: i32,
        range: [i32; 2],
        help: &'static str,
    ) -> Self {
        Self::new(name, help, Allowed::Whole(range[0], range[1]), Fallback::Number(default as f32))
    }
}

impl Property<Ticks> {
    /// A time that authors give in seconds.
    pub(crate) const fn seconds(
        name: &'static str,
        default: f32,
        range: [f32; 2],
        help: &'static str,
    ) -> Self {
        Self::new(name, help, Allowed::Number(range[0], range[1]), Fallback::Number(default))
    }
}

impl Property<Option<Arc<str>>> {
    /// Text.
    pub(crate) const fn text(name: &'static str, help: &'static str) -> Self {
        Self::text_of(Allowed::Text, name, help)
    }

    /// Text of a certain form.
    pub(super) const fn text_of(form: Allowed, name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, form, Fallback::None)
    }
}

impl Property<Option<Arc<Route>>> {
    /// A line of points.
    pub(crate) const fn route(name: &'static str, help: &'static str) -> Self {
        Self::new(name, help, Allowed::Route, Fallback::None)
    }
}

impl<T: Choice> Property<T> {
    /// One of the names of a [`Choice`].
    pub(crate) const fn choice(
        name: &'static str,
        default: &'static str,
        help: &'static str,
    ) -> Self {
        Self::new(name, help, Allowed::Choice(T::NAMES), Fallback::Choice(default))
    }
}

/// A type whose values authors pick by name.
pub trait Choice: Copy + 'static {
    /// The names.
    const NAMES: &'static [&'static str];
    /// What each stands for, in the same order.
    const VALUES: &'static [Self];
}

impl Choice for Gravity {
    const NAMES: &[&str] = &["down", "up", "left", "right", "none"];
    const VALUES: &[Self] = &[Self::Down, Self::Up, Self::Left, Self::Right, Self::None];
}

impl Choice for Dir {
    const NAMES: &[&str] = &["down", "up", "left", "right"];
    const VALUES: &[Self] = &[Self::Down, Self::Up, Self::Left, Self::Right];
}

/// A type that a checked value can be read as.
pub trait FromValue: Sized {
    /// `None` if the value is of another type, which the constructors of [`Property`] rule out.
    fn from_value(value: Option<Value>) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $pattern:pat => $result:expr;)*) => {$(
        impl FromValue for $type {
            fn from_value(value: Option<Value>) -> Option<Self> {
                if let $pattern = value { Some($result) } else { None }
            }
        }
    )*};
}

from_value! {
    bool: Some(Value::Flag(flag)) => flag;
    f32: Some(Value::Number(number)) => number;
    i32: Some(Value::Number(number)) => number as i32;
    Ticks: Some(Value::Number(seconds)) => Ticks::seconds(seconds);
    Arc<str>: Some(Value::Text(text)) => text;
    Arc<Route>: Some(Value::Route(route)) => route;
}

impl<T> FromValue for Option<Arc<T>>
where
    T: ?Sized,
    Arc<T>: FromValue,
{
    fn from_value(value: Option<Value>) -> Option<Self> {
        Some(Arc::from_value(value))
    }
}

impl<T: Choice> FromValue for T {
    fn from_value(value: Option<Value>) -> Option<Self> {
        let Some(Value::Choice(name)) = value else { return None };
        Some(T::VALUES[T::NAMES.iter().position(|known| *known == name)?])
    }
}
