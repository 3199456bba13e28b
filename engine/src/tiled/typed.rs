//! Objects and properties as a game's own types, through serde.

use std::fmt;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::{Map, Object, Origin, Properties, Property, Value, terrain_class};
use crate::files::FileError;
use crate::names;

impl Map {
    /// Each object that has a class, as a variant of an enum: the class names the variant, and the
    /// properties fill its fields. Objects that are [terrain](super::terrain()) are left out.
    ///
    /// ```no_run
    /// use bb_engine::{files::Folder, tiled::Map};
    ///
    /// #[derive(serde::Deserialize)]
    /// enum Thing {
    ///     Coin,
    ///     Slime { speed: f32, hops: Option<u32> },
    /// }
    ///
    /// for (thing, object) in Map::load(&Folder::default(), "cave.tmx")?.objects_as()? {
    ///     match thing {
    ///         Thing::Coin => println!("a coin at {:?}", object.bounds),
    ///         Thing::Slime { speed, hops } => println!("a slime: {speed}, {hops:?}"),
    ///     }
    /// }
    /// # Ok::<(), bb_engine::files::FileError>(())
    /// ```
    pub fn objects_as<T: DeserializeOwned>(&self) -> Result<Vec<(T, &Object)>, FileError> {
        let is_thing = |it: &&Object| {
            !it.class.is_empty() && terrain_class(&it.class).is_none() && !it.is_wall()
        };
        self.objects().filter(is_thing).map(|object| Ok((object.read()?, object))).collect()
    }

    /// Its own properties as a struct.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        Classed(&self.class, &self.origin, &self.properties).read(&self.origin)
    }
}

impl Object {
    /// Its properties as a struct, or its class and properties as [an enum](Map::objects_as).
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        Classed(&self.class, &self.class_origin, &self.properties).read(&self.origin)
    }
}

/// With the line to blame, once that is known.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Fault(String, Option<Origin>);

impl de::Error for Fault {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        Self(cause.to_string(), None)
    }

    fn missing_field(field: &'static str) -> Self {
        Self::custom(format_args!("this needs the property `{field}`"))
    }
}

/// The one of `known` that a name means, whatever its letter case and spacing.
fn spelling(what: &str, typed: &str, known: &[&'static str]) -> Result<&'static str, Fault> {
    let exact = known.iter().find(|name| **name == typed);
    let found = exact.or_else(|| known.iter().find(|name| names::same(name, typed)));
    found.copied().ok_or_else(|| Fault(names::unknown(what, typed, known.iter().copied()), None))
}

/// A class, the line that gave it, and the properties that go with it.
#[derive(Clone, Copy)]
struct Classed<'m>(&'m str, &'m Origin, &'m Properties);

impl Classed<'_> {
    fn read<T: DeserializeOwned>(self, origin: &Origin) -> Result<T, FileError> {
        T::deserialize(self).map_err(|fault| fault.1.as_ref().unwrap_or(origin).error(&fault.0))
    }
}

impl<'de> Deserializer<'de> for Classed<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let entries = self.2.iter().map(|property| (&*property.name, Typed::of(property)));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    /// A property that is no field is another's business, unless it looks like one that is missing.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let missing = || fields.iter().copied().filter(|field| self.2.get(field).is_none());
        for Property { name, origin, is_default, .. } in self.2.iter() {
            let is_known = *is_default || fields.iter().any(|field| names::same(field, name));
            if !is_known && names::nearest(name, missing()).is_some() {
                return Err(Fault(
                    names::unknown("property", name, missing()),
                    Some(origin.clone()),
                ));
            }
        }
        let entries = fields.iter().filter_map(|&it| Some((it, Typed::of(self.2.get(it)?))));
        visitor.visit_map(MapDeserializer::new(entries))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let variant = spelling("class", self.0, variants);
        let variant = variant.map_err(|fault| Fault(fault.0, Some(self.1.clone())))?;
        visitor.visit_enum(Classed(variant, self.1, self.2))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit seq
        tuple tuple_struct map identifier ignored_any
    }
}

impl<'de> de::EnumAccess<'de> for Classed<'_> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        Ok((seed.deserialize(de::value::StrDeserializer::<Fault>::new(self.0))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Classed<'_> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_any(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        self.deserialize_struct("", fields, visitor)
    }
}

/// A property's value, or an item of it.
#[derive(Clone, Copy)]
struct Typed<'m>(&'m Value, &'m Property);

impl<'m> Typed<'m> {
    fn of(property: &'m Property) -> Self {
        Self(&property.value, property)
    }

    fn blame<T>(self, result: Result<T, Fault>) -> Result<T, Fault> {
        result.map_err(|fault| match fault {
            Fault(cause, None) => {
                let cause = format!("in the property {}: {cause}", names::quoted(&self.1.name));
                Fault(cause, Some(self.1.origin.clone()))
            }
            placed => placed,
        })
    }

    fn is_unset(self) -> bool {
        matches!(self.0, Value::Colour(None) | Value::File(None) | Value::Object(None))
            || matches!(self.0, Value::Text(text) if text.is_empty())
    }

    /// Tiled once had only text, and a whole number is often typed into a `float`.
    fn number<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let number = match self.0 {
            Value::Text(text) => text.trim().parse().ok().filter(|it: &f64| it.is_finite()),
            &Value::Float(number) => Some(number),
            _ => None,
        };
        match number {
            Some(it) if it as i64 as f64 == it => self.blame(visitor.visit_i64(it as i64)),
            Some(number) => self.blame(visitor.visit_f64(number)),
            None => self.deserialize_any(visitor),
        }
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Typed<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! numbers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            self.number(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Typed<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.blame(match self.0 {
            &Value::Bool(flag) => visitor.visit_bool(flag),
            &Value::Int(whole) => visitor.visit_i64(whole),
            &Value::Float(number) => visitor.visit_f64(number),
            Value::Text(text) => visitor.visit_str(text),
            Value::Colour(Some(it)) => {
                SeqDeserializer::new([it.r, it.g, it.b, it.a].into_iter()).deserialize_any(visitor)
            }
            Value::File(Some(path)) => visitor.visit_str(&path.to_string_lossy()),
            &Value::Object(Some(id)) => visitor.visit_u32(id),
            Value::Colour(None) | Value::File(None) | Value::Object(None) => {
                Err(de::Error::custom("it has not been set"))
            }
            Value::Class(members) => Classed("", &self.1.origin, members).deserialize_any(visitor),
            Value::List(items) => {
                let items = items.iter().map(|item| Typed(item, self.1));
                SeqDeserializer::new(items).deserialize_any(visitor)
            }
            Value::Point(at) => {
                SeqDeserializer::new([at.x, at.y].into_iter()).deserialize_any(visitor)
            }
        })
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0.flag() {
            Some(flag) => visitor.visit_bool(flag),
            None => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.is_unset() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let Value::Class(members) = self.0 else { return self.deserialize_any(visitor) };
        self.blame(Classed("", &self.1.origin, members).deserialize_struct(name, fields, visitor))
    }

    /// An editor's enum is saved as its name, or as its place in the list.
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let variant = match self.0 {
            Value::Text(text) => spelling("value", text, variants),
            &Value::Int(place) => match usize::try_from(place).ok().and_then(|at| variants.get(at))
            {
                Some(&variant) => Ok(variant),
                None => spelling("value", &place.to_string(), variants),
            },
            _ => return self.deserialize_any(visitor),
        };
        self.blame(variant.and_then(|variant| visitor.visit_enum(variant.into_deserializer())))
    }

    numbers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_f32 deserialize_f64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}
