//! Running hooks one at a time, with a queue for those that they set off.

use std::collections::VecDeque;

use super::behaviour::Erased;
use super::{Game, Notice, SpriteId, World};

/// Sprites that answer each other for ever would hang the tick, so after this many messages in a row
/// the rest wait for the next one.
const MOST_MESSAGES_IN_A_ROW: u32 = 1 << 20;

#[derive(Clone)]
pub(super) enum Call<M> {
    Notice(Notice<M>),
    Crush(SpriteId),
    Death,
    /// Queued behind the news of a death, so that watchers can still look at the dead.
    Free,
}

#[derive(Clone)]
pub(super) struct Hooks<G: Game> {
    /// Whether a hook or a move is under way.
    pub busy: bool,
    queue: VecDeque<(SpriteId, Call<G::Message>)>,
    pub postponed: Vec<(SpriteId, Notice<G::Message>)>,
}

impl<G: Game> Default for Hooks<G> {
    fn default() -> Self {
        Self { busy: false, queue: VecDeque::new(), postponed: Vec::new() }
    }
}

impl<G: Game> World<G> {
    /// Does some work with no hook in the middle of it. Unless this is itself part of such work, the
    /// hooks that it set off are then run.
    #[inline]
    pub(super) fn undisturbed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let nested = std::mem::replace(&mut self.hooks.busy, true);
        let result = work(self);
        if !nested {
            if !self.hooks.queue.is_empty() {
                self.drain();
            }
            self.hooks.busy = false;
        }
        result
    }

    pub(super) fn enqueue(&mut self, id: SpriteId, call: Call<G::Message>) {
        self.undisturbed(|world| world.hooks.queue.push_back((id, call)));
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
        self.undisturbed(|world| {
            let Hooks { queue, postponed, .. } = &mut world.hooks;
            queue.extend(postponed.drain(..).map(|(id, notice)| (id, Call::Notice(notice))));
        });
    }

    /// Lifts a behaviour out of its slot for the length of a hook, so the hook can have the world.
    #[inline]
    pub(super) fn lift(&mut self, id: SpriteId, hook: impl FnOnce(&mut dyn Erased<G>, &mut Self)) {
        if let Some(mut behaviour) = self.slots[id].behaviour.take() {
            hook(&mut *behaviour, self);
            self.slots[id].behaviour = Some(behaviour);
        }
    }

    fn drain(&mut self) {
        let mut messages = 0;
        while let Some((id, call)) = self.hooks.queue.pop_front() {
            match call {
                Call::Notice(notice @ (Notice::Message(_) | Notice::Report(..))) => {
                    if messages == MOST_MESSAGES_IN_A_ROW {
                        self.hooks.postponed.push((id, notice));
                    } else {
                        messages += 1;
                        self.deliver(id, notice);
                    }
                }
                Call::Notice(notice) => self.deliver(id, notice),
                Call::Crush(by) => {
                    self.run_hook(id, |behaviour, world| behaviour.crush(id, by, world))
                }
                Call::Death => {
                    self.lift(id, |behaviour, world| behaviour.death(id, world));
                    self.run_death_closures(id);
                    self.tell_watchers(id, Notice::Died(id));
                    self.enqueue(id, Call::Free);
                }
                Call::Free => {
                    self.links.forget(id);
                    self.extras.remove(&id);
                    self.slots.remove(id);
                }
            }
        }
        self.tidy();
    }

    fn deliver(&mut self, id: SpriteId, notice: Notice<G::Message>) {
        if let (Notice::Died(dead), Some(sprite)) = (&notice, self.get(id))
            && sprite.carrier() == Some(*dead)
        {
            self.set_ground(id, None);
        }
        self.run_hook(id, |behaviour, world| behaviour.notice(id, notice, world));
    }
}
