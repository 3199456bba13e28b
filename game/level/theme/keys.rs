//! Taking values from one table of a theme's file, each in its range.

use std::ops::RangeInclusive;

use bb_engine::draw::Colour;
use bb_engine::names;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::level::Faults;
use crate::level::legend::{given, number};
use crate::level::toml_text::{Entry, TomlText};
use crate::rules::{Property, Spec, Value};

/// A table whose keys are taken one by one. A value at fault is added to `faults`, and is as if not there.
pub(super) struct Keys<'a, 'f> {
    text: &'a TomlText<'a>,
    entries: Vec<Entry<'a>>,
    asked: Vec<&'static str>,
    pub faults: &'f mut Faults,
}

impl<'a> Keys<'a, '_> {
    /// Has `read` take the keys of a table, and reports the rest.
    pub(super) fn read<T>(
        text: &'a TomlText<'a>,
        table: &'a DeTable<'a>,
        faults: &mut Faults,
        read: impl FnOnce(&mut Keys<'a, '_>) -> T,
    ) -> T {
        let entries = text.entries(table, true, faults);
        let mut keys = Keys { text, entries, asked: Vec::new(), faults };
        let read = read(&mut keys);
        for (key, _) in &keys.entries {
            if !keys.asked.iter().any(|asked| names::same(asked, key.get_ref())) {
                let cause = names::unknown("key", key.get_ref(), keys.asked.iter().copied());
                keys.faults.add(text.fault(key, cause));
            }
        }
        read
    }

    fn value(&mut self, key: &'static str) -> Option<&'a Spanned<DeValue<'a>>> {
        self.asked.push(key);
        self.entries.iter().find(|(name, _)| names::same(name.get_ref(), key)).map(|entry| entry.1)
    }

    /// The value of a key as `make` takes it, which gives the cause of a fault.
    pub(super) fn take<T>(
        &mut self,
        key: &'static str,
        make: impl FnOnce(&'a DeValue<'a>) -> Result<T, String>,
    ) -> Option<T> {
        let value = self.value(key)?;
        self.faults.note(make(value.get_ref()).map_err(|cause| self.text.fault(value, cause)))
    }

    pub(super) fn text<T>(
        &mut self,
        key: &'static str,
        make: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        self.take(key, |value| make(value.as_str().ok_or(format!("`{key}` must be in quotes"))?))
    }

    pub(super) fn flag(&mut self, key: &'static str) -> Option<bool> {
        let flag = Property::flag(key, false, "");
        self.take(key, |value| Ok(flag.read(Some(flag.spec.check(&given(value))?))))
    }

    /// The place among `names` of the one that is given.
    pub(super) fn choice(&mut self, key: &'static str, names: &'static [&str]) -> Option<usize> {
        let chosen = self.take(key, |value| Spec::choice(key, names, "").check(&given(value)))?;
        names.iter().position(|&name| chosen == Value::Choice(name))
    }

    pub(super) fn number(&mut self, key: &'static str, range: RangeInclusive<f32>) -> Option<f64> {
        self.take(key, |value| within(key, value, &range))
    }

    pub(super) fn whole(&mut self, key: &'static str, range: RangeInclusive<i32>) -> Option<i32> {
        self.take(key, |value| whole(key, value, &range))
    }

    /// `[across, up]`, or one number for both.
    pub(super) fn pair<T: Copy>(
        &mut self,
        key: &'static str,
        one: impl Fn(&DeValue<'_>) -> Result<T, String>,
    ) -> Option<[T; 2]> {
        self.take(key, |value| match value.as_array().map(|both| &both[..]) {
            Some([x, y]) => Ok([one(x.get_ref())?, one(y.get_ref())?]),
            Some(_) => Err(format!("`{key}` must be two numbers: [across, up]")),
            None => Ok([one(value)?; 2]),
        })
    }

    pub(super) fn colour(&mut self, key: &'static str) -> Option<Colour> {
        self.take(key, |value| {
            let typed = value.as_str().unwrap_or_default().trim();
            let digits = typed.strip_prefix('#').unwrap_or(typed);
            let is_hex = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
            let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
            rgb.map(Colour::hex).ok_or_else(|| {
                format!("`{key}` must be a colour of six hex digits in quotes, such as \"#4fabe3\"")
            })
        })
    }

    /// A table within this one. `false` gives `Some(None)`.
    pub(super) fn table<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Keys<'a, '_>) -> T,
    ) -> Option<Option<T>> {
        let table = self.take(key, |value| match value {
            DeValue::Table(table) => Ok(Some(table)),
            DeValue::Boolean(false) => Ok(None),
            _ => Err(format!("`{key}` must be a section, [{key}], or false")),
        })?;
        Some(table.map(|table| Keys::read(self.text, table, self.faults, read)))
    }

    /// A list of up to `most` tables, each of which has the `needed` keys. `false` is an empty one.
    pub(super) fn list<T>(
        &mut self,
        key: &'static str,
        most: usize,
        needed: &[&str],
        mut read: impl FnMut(&mut Keys<'a, '_>) -> Option<T>,
    ) -> Option<Vec<T>> {
        let form = format!("`{key}` must be a list of tables, as in {key} = [{{ sheet = \"a\" }}]");
        let items = self.take(key, |value| match value {
            DeValue::Array(items) if items.len() <= most => Ok(&items[..]),
            DeValue::Array(_) => Err(format!("`{key}` is over the limit of {most}; remove some")),
            DeValue::Boolean(false) => Ok(&[][..]),
            _ => Err(form.clone()),
        })?;
        let mut list = Vec::new();
        for item in items {
            let Some(table) = item.get_ref().as_table() else {
                self.faults.add(self.text.fault(item, &form));
                continue;
            };
            list.extend(Keys::read(self.text, table, self.faults, &mut read));
            let has = |need: &str| table.iter().any(|(key, _)| names::same(key.get_ref(), need));
            for need in needed.iter().filter(|need| !has(need)) {
                self.faults.add(self.text.fault(item, format!("each of `{key}` needs `{need}`")));
            }
        }
        Some(list)
    }
}

/// It keeps every digit, since a long way scrolled by it is rounded to a pixel.
pub(super) fn within(
    key: &'static str,
    value: &DeValue<'_>,
    range: &RangeInclusive<f32>,
) -> Result<f64, String> {
    let property = Property::number(key, 0.0, [*range.start(), *range.end()], "");
    let checked = property.read(Some(property.spec.check(&given(value))?));
    Ok(number(value).unwrap_or(checked.into()))
}

pub(super) fn whole(
    key: &'static str,
    value: &DeValue<'_>,
    range: &RangeInclusive<i32>,
) -> Result<i32, String> {
    let property = Property::whole(key, 0, [*range.start(), *range.end()], "");
    Ok(property.read(Some(property.spec.check(&given(value))?)))
}
