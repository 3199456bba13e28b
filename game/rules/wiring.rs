//! `sends` and `needs`, as authors write them.

use std::sync::Arc;

use bb_engine::names;

use super::{Allowed, Property};

/// The signal that a thing switches on.
pub(crate) const SENDS: Property<Option<Arc<str>>> =
    sends("The signal that it switches on. A signal is on while any of its senders is.");
/// The signals that a thing waits for.
pub(crate) const NEEDS: Property<Option<Arc<str>>> =
    needs("It works only while all these signals are on, and those with `not` are off.");

/// The longest name of a signal, in characters.
pub(super) const LONGEST_NAME: usize = 32;
/// The most signals that one thing can wait for.
const MOST_NEEDS: usize = 16;

/// `sends`, with what it means for one kind.
pub(crate) const fn sends(help: &'static str) -> Property<Option<Arc<str>>> {
    Property::text_of(Allowed::Signal, "sends", help)
}

/// `needs`, with what it means for one kind.
pub(crate) const fn needs(help: &'static str) -> Property<Option<Arc<str>>> {
    Property::text_of(Allowed::Needs, "needs", help)
}

/// One item of a `needs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need<S> {
    /// The signal, or its name.
    pub signal: S,
    /// Whether that has to be on. It is false for an item with `not`.
    pub on: bool,
}

/// The items of a list that [`tidy_needs`] gave.
pub(super) fn items(needs: &str) -> impl Iterator<Item = Need<&str>> {
    needs.split(", ").filter(|item| !item.is_empty()).map(|item| match item.strip_prefix("not ") {
        Some(signal) => Need { signal, on: false },
        None => Need { signal: item, on: true },
    })
}

/// The one spelling of a signal's name, if the text is one or is blank.
pub(super) fn tidy_name(typed: &str) -> Option<String> {
    // Whoever writes `a and b` means two signals, and has to be told how to say so.
    let is_logic = |word: &str| ["not", "and", "or"].iter().any(|it| it.eq_ignore_ascii_case(word));
    let name = names::normal(typed);
    let is_name = name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && name.is_empty() == typed.trim().is_empty()
        && name.chars().count() <= LONGEST_NAME
        && !typed.split_whitespace().chain([&*name]).any(is_logic);
    is_name.then_some(name)
}

/// The one spelling of a list such as `a, not b`, if the text is one.
pub(super) fn tidy_needs(typed: &str) -> Option<String> {
    let items = typed.split(',').map(str::trim).filter(|item| !item.is_empty());
    let tidy = |item: &str| match item.split_once(char::is_whitespace) {
        Some((first, name)) if first.eq_ignore_ascii_case("not") => {
            Some(format!("not {}", tidy_name(name)?))
        }
        _ => tidy_name(item),
    };
    let items: Vec<_> = items.take(MOST_NEEDS + 1).map(tidy).collect::<Option<_>>()?;
    (items.len() <= MOST_NEEDS).then(|| items.join(", "))
}

/// What `needs` takes, for messages and the reference.
pub(super) fn needs_in_words() -> String {
    format!("up to {MOST_NEEDS} names of signals with commas between, such as `east, not west`")
}
