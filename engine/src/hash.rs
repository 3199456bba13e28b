//! The state hash: one number that is equal for equal states, on every platform and in every build.
//!
//! Values go in through `serde`, as fixed-width little-endian numbers with floats by their bits.
//! `std::hash::Hash` would not do: it has no floats, and may change with the platform or compiler.

use std::fmt;

use serde::ser::{self, Serialize};
use xxhash_rust::xxh64::Xxh64;

/// A hash of some state. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl std::str::FromStr for StateHash {
    type Err = std::num::ParseIntError;

    fn from_str(digits: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(digits, 16).map(Self)
    }
}

/// The hash of a value.
///
/// ```
/// use bb_engine::hash;
/// assert_eq!(hash::of(&7_usize), hash::of(&7_u64));
/// assert_ne!(hash::of(&("ab", "c")), hash::of(&("a", "bc")));
/// ```
pub fn of(value: &impl Serialize) -> StateHash {
    let mut hasher = Hasher::default();
    hasher.add(value);
    hasher.finish()
}

/// A named part of some state, by which a [`sync_test`](crate::sync_test) says what is at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub(crate) name: String,
    pub(crate) hash: StateHash,
    /// The fields that lead to a collection whose order is left to chance, and then its type.
    pub(crate) unordered: Option<(String, &'static str)>,
}

impl Part {
    /// A part that is this value.
    pub fn of(name: impl Into<String>, value: &impl Serialize) -> Self {
        Self::hashed(name, |hasher| hasher.add(value))
    }

    pub(crate) fn hashed(name: impl Into<String>, add: impl FnOnce(&mut Hasher)) -> Self {
        let mut hasher = Hasher { audit: Some(Audit::default()), ..Hasher::default() };
        add(&mut hasher);
        let Audit { unordered, fields } = hasher.audit.take().unwrap_or_default();
        let path = Vec::from_iter(fields.into_iter().rev()).join(".");
        Self { name: name.into(), hash: hasher.finish(), unordered: unordered.map(|it| (path, it)) }
    }
}

/// The first hash map or hash set that has been met, and the fields that it is in, innermost first.
#[derive(Default)]
struct Audit {
    unordered: Option<&'static str>,
    fields: Vec<&'static str>,
}

/// The bytes that are gathered before they are hashed, which is far faster than a field at a time.
const BUFFER: usize = 1024;

pub(crate) struct Hasher {
    stream: Xxh64,
    buffer: [u8; BUFFER],
    len: usize,
    audit: Option<Audit>,
}

impl Default for Hasher {
    fn default() -> Self {
        Self { stream: Xxh64::default(), buffer: [0; _], len: 0, audit: None }
    }
}

impl Hasher {
    #[inline]
    pub(crate) fn add<T: Serialize + ?Sized>(&mut self, value: &T) {
        let is_whole = value.serialize(&mut *self).is_ok() || self.audit.is_some();
        assert!(is_whole, "game state must serialize without error to be hashed");
    }

    /// In an audit, fails at a collection that is iterated in an order of its own.
    #[inline]
    fn check_order<C>(&mut self) -> Done {
        let Some(audit) = self.audit.as_mut().filter(|it| it.unordered.is_none()) else {
            return Ok(());
        };
        let name = std::any::type_name::<C>().split('<').next().unwrap_or_default();
        audit.unordered = ["HashMap", "HashSet"].into_iter().find(|it| name.ends_with(it));
        audit.unordered.map_or(Ok(()), |_| Err(fmt::Error))
    }

    #[cold]
    fn note_field(&mut self, name: Name) {
        self.audit.iter_mut().for_each(|audit| audit.fields.push(name));
    }

    pub(crate) fn finish(mut self) -> StateHash {
        self.flush(&[]);
        StateHash(self.stream.digest())
    }

    /// Adds bytes as they are.
    #[inline(always)]
    pub(crate) fn write(&mut self, bytes: &[u8]) {
        match self.buffer.get_mut(self.len..self.len + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            None => self.flush(bytes),
        }
    }

    /// Adds numbers that are all known at once.
    #[inline(always)]
    pub(crate) fn write_words<const N: usize>(&mut self, words: [u64; N]) {
        if self.len > BUFFER - 8 * N {
            self.flush(&[]);
        }
        let (places, _) = self.buffer[self.len..self.len + 8 * N].as_chunks_mut();
        places.iter_mut().zip(words).for_each(|(place, word)| *place = word.to_le_bytes());
        self.len += 8 * N;
    }

    #[inline(never)]
    fn flush(&mut self, more: &[u8]) {
        self.stream.update(&self.buffer[..std::mem::take(&mut self.len)]);
        self.stream.update(more);
    }
}

type Done = Result<(), fmt::Error>;
type Name = &'static str;

macro_rules! numbers {
    ($($method:ident $number:ty),*) => {$(
        #[inline]
        fn $method(self, number: $number) -> Done {
            self.write(&number.to_le_bytes());
            Ok(())
        }
    )*};
}

impl ser::Serializer for &mut Hasher {
    type Ok = ();
    type Error = fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64);
    numbers!(serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64);
    numbers!(serialize_i128 i128, serialize_u128 u128, serialize_f32 f32, serialize_f64 f64);

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.serialize_u8(value.into())
    }
    #[inline]
    fn serialize_char(self, value: char) -> Done {
        self.serialize_u32(value.into())
    }
    #[inline]
    fn serialize_str(self, value: &str) -> Done {
        self.serialize_bytes(value.as_bytes())
    }
    #[inline]
    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.add(&value.len());
        self.write(value);
        Ok(())
    }
    #[inline]
    fn serialize_none(self) -> Done {
        self.serialize_bool(false)
    }
    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        (true, value).serialize(self)
    }
    #[inline]
    fn serialize_unit(self) -> Done {
        Ok(())
    }
    #[inline]
    fn serialize_unit_struct(self, _: Name) -> Done {
        Ok(())
    }
    #[inline]
    fn serialize_unit_variant(self, _: Name, variant: u32, _: Name) -> Done {
        self.serialize_u32(variant)
    }
    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Done {
        value.serialize(self)
    }
    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        variant: u32,
        _: Name,
        value: &T,
    ) -> Done {
        (variant, value).serialize(self)
    }
    #[inline]
    fn serialize_seq(self, len: Option<usize>) -> Result<Self, fmt::Error> {
        self.add(&len);
        Ok(self)
    }
    #[inline]
    fn collect_seq<C: IntoIterator<Item: Serialize>>(self, items: C) -> Done {
        self.check_order::<C>()?;
        let mut items = items.into_iter();
        self.add(&length_of(&items));
        items.try_for_each(|item| item.serialize(&mut *self))
    }
    #[inline]
    fn collect_map<K: Serialize, V: Serialize, C: IntoIterator<Item = (K, V)>>(
        self,
        items: C,
    ) -> Done {
        self.collect_seq(items)
    }
    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }
    #[inline]
    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }
    #[inline]
    fn serialize_tuple_variant(
        self,
        _: Name,
        variant: u32,
        _: Name,
        _: usize,
    ) -> Result<Self, fmt::Error> {
        self.add(&variant);
        Ok(self)
    }
    #[inline]
    fn serialize_map(self, len: Option<usize>) -> Result<Self, fmt::Error> {
        self.serialize_seq(len)
    }
    #[inline]
    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, fmt::Error> {
        Ok(self)
    }
    #[inline]
    fn serialize_struct_variant(
        self,
        name: Name,
        variant: u32,
        label: Name,
        len: usize,
    ) -> Result<Self, fmt::Error> {
        self.serialize_tuple_variant(name, variant, label, len)
    }
}

fn length_of(items: &impl Iterator) -> Option<usize> {
    let (least, most) = items.size_hint();
    most.filter(|&most| most == least)
}

/// The parts of every compound value are hashed one after another.
macro_rules! parts {
    ($($compound:ident { $($method:ident($($label:ident)?)),* })*) => {$(
        impl ser::$compound for &mut Hasher {
            type Ok = ();
            type Error = fmt::Error;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($label: Name,)? part: &T) -> Done {
                part.serialize(&mut **self)$(.inspect_err(|_| self.note_field($label)))?
            })*

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(name) }
    SerializeStructVariant { serialize_field(name) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_go_in_as_fixed_width_little_endian_bytes() {
        let bytes =
            [[1, 2].as_slice(), &[0, 0, 0x80, 0x3f], &[3, 0, 0, 0, 0, 0, 0, 0], &[1, 9]].concat();
        let expected = StateHash(xxhash_rust::xxh64::xxh64(&bytes, 0));
        assert_eq!(of(&(0x0201_u16, 1.0_f32, 3_usize, Some(9_u8))), expected);
    }
}
