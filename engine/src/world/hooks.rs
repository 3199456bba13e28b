//! Running hooks one at a time, with a queue for those that they set off.

use std::any::TypeId;
use std::collections::VecDeque;

use super::behaviours::Erased;
use super::store::Call;
use super::{Game, Notice, SpriteId, World};

/// Sprites that answer each other for ever would hang the tick, so after this many messages in a row
/// the rest wait for the next one.
const MOST_MESSAGES_IN_A_ROW: u32 = 1 << 20;
/// Between steps, the dead leave the order of turns when they are more than one in this many.
const GAPS_BETWEEN_STEPS: usize = 2;

#[derive(Clone)]
pub(super) struct Hooks<G: Game> {
    /// Whether a hook is under way.
    pub busy: bool,
    /// Set by the `update` of a behaviour that has none of its own, to that behaviour's type.
    pub idler: Option<TypeId>,
    /// One for each call in the queue that is a message or a report.
    messages: VecDeque<G::Message>,
    pub postponed: Vec<(SpriteId, Notice<G::Message>)>,
}

impl<G: Game> Default for Hooks<G> {
    fn default() -> Self {
        Self { busy: false, idler: None, messages: VecDeque::new(), postponed: Vec::new() }
    }
}

impl<G: Game> Hooks<G> {
    pub(crate) fn post(&mut self, notice: Notice<G::Message>) -> Call {
        let (call, message) = match notice {
            Notice::Message(message) => (Call::Message, Some(message)),
            Notice::Report(subject, message) => (Call::Report(subject), Some(message)),
            Notice::Died(subject) => (Call::Died(subject), None),
            Notice::Boarded(rider) => (Call::Boarded(rider), None),
        };
        self.messages.extend(message);
        call
    }
}

impl<G: Game> World<G> {
    /// Does some work with no hook in the middle of it. Unless this is itself part of such work, the
    /// hooks that it set off are then run.
    #[inline]
    pub(crate) fn undisturbed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let nested = std::mem::replace(&mut self.hooks.busy, true);
        let result = work(self);
        self.hooks.busy = nested;
        self.run_queued();
        result
    }

    /// Runs the hooks that are waiting, unless one is under way.
    #[inline]
    pub(super) fn run_queued(&mut self) {
        if !self.store.calls.is_empty() && !self.hooks.busy {
            self.drain();
        }
    }

    /// Queues a notice, which the caller sees is run.
    pub(super) fn notify(&mut self, id: SpriteId, notice: Notice<G::Message>) {
        self.store.calls.push_back((id, self.hooks.post(notice)));
    }

    /// Runs a hook of a sprite, if it is alive.
    #[inline]
    pub(super) fn run_hook(
        &mut self,
        id: SpriteId,
        hook: impl FnOnce(&mut dyn Erased<G>, &mut Self),
    ) {
        if self.is_alive(id) {
            self.undisturbed(|world| world.lift(id, hook));
        }
    }

    pub(super) fn resume_messages(&mut self) {
        for (id, notice) in std::mem::take(&mut self.hooks.postponed) {
            self.notify(id, notice);
        }
        self.run_queued();
    }

    #[inline(never)]
    fn drain(&mut self) {
        self.hooks.busy = true;
        let mut messages = 0;
        while let Some((id, call)) = self.store.calls.pop_front() {
            match call {
                Call::Message | Call::Report(_) => {
                    let message =
                        self.hooks.messages.pop_front().expect("it was queued with its call");
                    let notice = match call {
                        Call::Report(subject) => Notice::Report(subject, message),
                        _ => Notice::Message(message),
                    };
                    if messages == MOST_MESSAGES_IN_A_ROW {
                        self.hooks.postponed.push((id, notice));
                    } else {
                        messages += 1;
                        self.deliver(id, notice);
                    }
                }
                Call::Died(dead) => {
                    self.store.lose_carrier(id, dead);
                    self.deliver(id, Notice::Died(dead));
                    if self.store.owner(id) == Some(dead) {
                        self.store.kill(id);
                    }
                }
                Call::Boarded(rider) => self.deliver(id, Notice::Boarded(rider)),
                Call::Crush(by) => {
                    self.run_hook(id, |behaviour, world| behaviour.crush(id, by, world))
                }
                Call::Death => {
                    self.lift(id, |behaviour, world| behaviour.death(id, world));
                    if self[id].has_extras {
                        self.run_death_closures(id);
                        self.tell_watchers(id, Notice::Died(id));
                    }
                    if self.store.calls.is_empty() {
                        self.free(id);
                    } else {
                        self.store.calls.push_back((id, Call::Free));
                    }
                }
                Call::Free => self.free(id),
            }
        }
        self.hooks.busy = false;
        if !self.stepping {
            self.store.tidy(GAPS_BETWEEN_STEPS);
        }
    }

    #[inline(always)]
    fn free(&mut self, id: SpriteId) {
        if self.store.free(id) {
            self.extras.remove(&id);
        }
        self.behaviours.remove(id);
    }

    fn deliver(&mut self, id: SpriteId, notice: Notice<G::Message>) {
        self.run_hook(id, |behaviour, world| behaviour.notice(id, notice, world));
    }
}
