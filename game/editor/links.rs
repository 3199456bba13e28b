//! Linking a thing that sends a signal to things that wait for it.

use std::collections::BTreeSet;

use bb_engine::prelude::IVec2;

use super::things::{self, title};
use super::{Document, Editor};
use crate::rules::{Given, Thing};

const SENDS: &str = "sends";
const NEEDS: &str = "needs";

pub(super) fn can_send(thing: &Thing) -> bool {
    thing.takes(SENDS)
}

pub(super) fn can_wait(thing: &Thing) -> bool {
    thing.takes(NEEDS)
}

pub(super) fn can_link(thing: &Thing) -> bool {
    can_send(thing) || can_wait(thing)
}

/// Links two groups of things, whichever way round they can be. Doing so again turns the signal over,
/// and a third time takes the link away. Returns what has come of it, or why nothing has.
fn link(document: &mut Document, from: &[usize], to: &[usize]) -> Result<String, String> {
    let thing = |places: &[usize]| &document.things[places[0]];
    let fits = |from, to| can_send(thing(from)) && can_wait(thing(to));
    let [a, b] = [from, to].map(|places| title(thing(places).kind.name).to_lowercase());
    let (senders, receivers, sender, receiver) = match (fits(from, to), fits(to, from)) {
        (true, _) => (from, to, a, b),
        (_, true) => (to, from, b, a),
        _ if can_send(thing(from)) => return Err(format!("The {b} cannot wait for a signal.")),
        _ => return Err(format!("The {b} cannot send a signal.")),
    };
    let name =
        thing(senders).sends().map_or_else(|| free_name(document, thing(senders)), String::from);
    let was = thing(receivers).needs().find(|need| need.signal == name).map(|need| need.on);
    let [on, off] =
        if thing(senders).kind.enemy.is_some() { ["dead", "alive"] } else { ["on", "off"] };
    let (now, words) = match was {
        None => (
            Some(name.clone()),
            format!(
                "The {receiver} waits until the {sender} is {on}. Drag again for the opposite."
            ),
        ),
        Some(true) => (
            Some(format!("not {name}")),
            format!("The {receiver} waits until the {sender} is {off}. Drag again to unlink."),
        ),
        Some(false) => (None, format!("The {receiver} and the {sender} are unlinked.")),
    };
    for &place in receivers {
        let thing = &mut document.things[place];
        let others = thing.needs().filter(|need| need.signal != name);
        let spelt =
            others.map(|need| format!("{}{}", if need.on { "" } else { "not " }, need.signal));
        let needs = Vec::from_iter(spelt.chain(now.clone())).join(", ");
        thing.set(NEEDS, &Given::Text(needs))?;
    }
    let is_needed =
        document.things.iter().any(|thing| thing.needs().any(|need| need.signal == name));
    for &place in senders {
        let sends = if is_needed { name.clone() } else { String::new() };
        document.things[place].set(SENDS, &Given::Text(sends))?;
    }
    Ok(words)
}

fn free_name(document: &Document, sender: &Thing) -> String {
    let signals = |thing| Thing::needs(thing).map(|need| need.signal).chain(Thing::sends(thing));
    let taken = BTreeSet::from_iter(document.things.iter().flat_map(signals));
    let mut names = (1..).map(|number| format!("{}_{number}", sender.kind.name));
    names.find(|name| !taken.contains(name.as_str())).expect("the numbers never end")
}

impl Editor {
    /// Links a thing to the one at a pixel. An end that is one of several selected things of a kind
    /// stands for them all.
    pub(super) fn link(&mut self, from: usize, point: IVec2) {
        let document = self.edits.document();
        let to = things::at(&document.things, point, can_link)
            .or_else(|| things::at(&document.things, point, |_| true));
        let Some(to) = to.filter(|&to| to != from) else {
            return self.say("Keep hold, and let go on the other thing.");
        };
        let [from, to] = [(from, to), (to, from)].map(|(end, other)| {
            let selected = &self.selection.things;
            let is_like =
                |&place: &usize| document.things[place].kind.name == document.things[end].kind.name;
            let like = selected
                .iter()
                .copied()
                .filter(|place| is_like(place) && ![end, other].contains(place));
            Vec::from_iter([end].into_iter().chain(like.filter(|_| selected.contains(&end))))
        });
        let words = link(self.edits.edit(), &from, &to).unwrap_or_else(|why| {
            self.edits.cancel();
            why
        });
        self.say(words);
    }
}
