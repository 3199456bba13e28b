//! Signals that lead nowhere, and locks that nothing opens.

use std::collections::BTreeSet;

use bb_engine::names;

use crate::elements::{gate, key, lever, lock, plate, spawner, timer, zone};
use crate::enemies::crusher;
use crate::level::{Faults, Level};
use crate::rules::Thing;

/// The kinds that do nothing but send.
const SENDERS: [&str; 4] = [lever::KIND.name, plate::KIND.name, zone::KIND.name, timer::KIND.name];

/// Each mistake is told once, at the first thing that has it, since a gate is often many cells.
pub(crate) fn check(level: &Level, faults: &mut Faults) {
    let things = || level.things.iter();
    let sent: BTreeSet<_> = things().filter_map(Thing::sends).collect();
    let needed: BTreeSet<_> = things().flat_map(Thing::needs).map(|need| need.signal).collect();
    let keys = things().filter(|thing| thing.kind.name == key::KIND.name);
    let keys: BTreeSet<_> = keys.filter_map(|key| key.get(key::COLOR)).collect();

    let mut told = BTreeSet::new();
    // The search for a near name is spared for a mistake that has been told, and past the limit.
    let mut tell = |thing: &Thing, about: (&'static str, String), what: &dyn Fn() -> String| {
        if told.len() <= Faults::MOST && told.insert(about) {
            faults.add_harmless(level.fault(thing, what()));
        }
    };
    for thing in things() {
        let kind = thing.kind.name;
        for name in thing.needs().map(|need| need.signal).filter(|name| !sent.contains(name)) {
            let advice = || advice(name, &sent, "a lever, a plate or an enemy", "sends");
            let what = || format!("needs `{name}`, which nothing sends; {}", advice());
            tell(thing, ("unsent", name.into()), &what);
        }
        if let Some(name) = thing.sends().filter(|name| !needed.contains(name)) {
            let advice = || advice(name, &needed, "a gate or another thing", "needs");
            let what = || format!("sends `{name}`, which nothing needs; {}", advice());
            tell(thing, ("unneeded", name.into()), &what);
        }
        let color = (kind == lock::KIND.name).then(|| thing.get(lock::COLOR));
        if let Some(name) = color.filter(|color| !keys.contains(color)).map(|it| it.name()) {
            let what = || format!("has no key; add a `key` with color = \"{name}\"");
            tell(thing, ("no key", name.into()), &what);
        }
        if let Some((what, typed, drawn)) = unwired(thing) {
            let how = drawn.filter(|_| level.is_edited).unwrap_or(typed);
            tell(thing, (what, kind.into()), &|| format!("{what}; {how}"));
        }
    }
}

fn advice(name: &str, others: &BTreeSet<&str>, whom: &str, property: &str) -> String {
    match names::nearest(name, others.iter().copied()) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("give {whom} {property} = \"{name}\""),
    }
}

/// What is wrong, how to mend it in a file, and how in the editor if that differs.
fn unwired(thing: &Thing) -> Option<(&'static str, &'static str, Option<&'static str>)> {
    let (kind, sends) = (thing.kind.name, thing.sends().is_some());
    if kind == gate::KIND.name && thing.needs().next().is_none() {
        let typed = "give it `needs`, with the name that a lever or a plate `sends`";
        Some(("never opens", typed, Some("choose Link, and drag to it from a lever")))
    } else if SENDERS.contains(&kind) && !sends {
        let typed = "give it `sends`, with a name that a gate `needs`";
        Some(("works nothing", typed, Some("choose Link, and drag from it to a gate")))
    } else if kind == spawner::KIND.name && sends && thing.get(spawner::TOTAL) == 0 {
        Some(("never sends, since it never stops", "give it a `total`", None))
    } else if kind == crusher::KIND.name && sends {
        Some(("never sends, since nothing kills it", "have a `plate` under it send", None))
    } else {
        None
    }
}
