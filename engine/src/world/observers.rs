//! Sprites that watch each other, and the messages between them.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::hooks::Call;
use super::{Game, Notice, SpriteId, World};

/// Why one sprite watches another. The link lasts while either reason does.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    Asked,
    Riding,
}

/// Each link knows its place in both ends' lists, so making or cutting one takes constant time
/// however many watchers a sprite has.
#[derive(Clone, Default)]
pub(super) struct Links {
    /// By watcher and subject.
    links: HashMap<[SpriteId; 2], Link>,
    /// For each sprite, its subjects and its watchers: the far ends of the links in which it is at
    /// [`WATCHER`] and at [`SUBJECT`].
    lists: HashMap<SpriteId, [SmallVec<[SpriteId; 2]>; 2]>,
}

const WATCHER: usize = 0;
const SUBJECT: usize = 1;

#[derive(Clone)]
struct Link {
    /// Its position in the watcher's list and in the subject's.
    at: [usize; 2],
    reasons: [bool; 2],
}

impl Links {
    pub fn join(&mut self, watcher: SpriteId, subject: SpriteId, reason: Reason) {
        let ends = [watcher, subject];
        let link = self.links.entry(ends).or_insert_with(|| {
            let at = [WATCHER, SUBJECT].map(|end| {
                let list = &mut self.lists.entry(ends[end]).or_default()[end];
                list.push(ends[1 - end]);
                list.len() - 1
            });
            Link { at, reasons: [false; 2] }
        });
        link.reasons[reason as usize] = true;
    }

    pub fn part(&mut self, watcher: SpriteId, subject: SpriteId, reason: Reason) {
        if let Some(link) = self.links.get_mut(&[watcher, subject]) {
            link.reasons[reason as usize] = false;
            if link.reasons == [false; 2] {
                self.cut([watcher, subject]);
            }
        }
    }

    pub fn watchers(&self, subject: SpriteId) -> &[SpriteId] {
        self.lists.get(&subject).map_or(&[], |lists| &lists[SUBJECT])
    }

    /// Cuts every link of a sprite.
    pub fn forget(&mut self, id: SpriteId) {
        for end in [WATCHER, SUBJECT] {
            while let Some(&other) = self.lists.get(&id).and_then(|lists| lists[end].last()) {
                self.cut(with_end([other; 2], end, id));
            }
        }
        self.lists.remove(&id);
    }

    fn cut(&mut self, ends: [SpriteId; 2]) {
        let link = self.links.remove(&ends).expect("a listed link exists");
        for end in [WATCHER, SUBJECT] {
            let list = &mut self.lists.get_mut(&ends[end]).expect("a link is listed")[end];
            list.swap_remove(link.at[end]);
            if let Some(&swapped) = list.get(link.at[end]) {
                let moved = self.links.get_mut(&with_end(ends, 1 - end, swapped));
                moved.expect("a listed link exists").at[end] = link.at[end];
            }
        }
    }
}

fn with_end(mut ends: [SpriteId; 2], end: usize, id: SpriteId) -> [SpriteId; 2] {
    ends[end] = id;
    ends
}

impl<G: Game> World<G> {
    /// Has `watcher` told of `subject`'s reports and of its death, until either dies.
    ///
    /// Returns false, and does nothing, unless both are alive. Observing twice is the same as once.
    ///
    /// ```
    /// use bb_engine::prelude::*;
    ///
    /// #[derive(Clone, serde::Serialize)]
    /// struct Shadow;
    ///
    /// impl Behaviour<()> for Shadow {
    ///     fn notice(&mut self, me: SpriteId, notice: Notice<()>, world: &mut World<()>) {
    ///         if let Notice::Died(_) = notice {
    ///             world.kill(me);
    ///         }
    ///     }
    /// }
    ///
    /// let mut world = World::new((), TileMap::default(), 0);
    /// let cat = world.spawn(Sprite::new("cat", Rect::new(0, 0, 8, 8)), ());
    /// let shadow = world.spawn(Sprite::new("shadow", Rect::new(0, 8, 8, 2)), Shadow);
    /// world.observe(shadow, cat);
    /// world.kill(cat);
    /// assert!(!world.is_alive(shadow));
    /// ```
    pub fn observe(&mut self, watcher: SpriteId, subject: SpriteId) -> bool {
        let alive = self.is_alive(watcher) && self.is_alive(subject);
        if alive {
            self.links.join(watcher, subject, Reason::Asked);
        }
        alive
    }

    /// Undoes [`World::observe`]. A rider goes on observing its carrier for as long as it rides.
    pub fn unobserve(&mut self, watcher: SpriteId, subject: SpriteId) {
        self.links.part(watcher, subject, Reason::Asked);
    }

    /// The living sprites that observe `subject`, its riders among them.
    pub fn watchers(&self, subject: SpriteId) -> impl Iterator<Item = SpriteId> {
        self.links.watchers(subject).iter().copied().filter(|&id| self.is_alive(id))
    }

    /// Sends a message to one sprite, which gets it as [`Notice::Message`] in this tick.
    pub fn send(&mut self, to: SpriteId, message: G::Message) {
        self.enqueue(to, Call::Notice(Notice::Message(message)));
    }

    /// Sends a message to all who observe `subject`, oldest first, as [`Notice::Report`].
    pub fn report(&mut self, subject: SpriteId, message: G::Message) {
        self.tell_watchers(subject, Notice::Report(subject, message));
    }

    pub(super) fn tell_watchers(&mut self, subject: SpriteId, notice: Notice<G::Message>) {
        self.undisturbed(|world| {
            world.each_of(
                |world, list| list.extend(world.watchers(subject)),
                |world, watcher| world.enqueue(watcher, Call::Notice(notice.clone())),
            );
        });
    }
}
