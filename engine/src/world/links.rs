//! Who watches whom.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::SpriteId;

/// Why one sprite watches another. The link lasts while any reason does.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    Asked,
    Riding,
    Attached,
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
    reasons: [bool; 3],
}

impl Links {
    pub(crate) fn join(&mut self, watcher: SpriteId, subject: SpriteId, reason: Reason) {
        let ends = [watcher, subject];
        let link = self.links.entry(ends).or_insert_with(|| {
            let at = [WATCHER, SUBJECT].map(|end| {
                let list = &mut self.lists.entry(ends[end]).or_default()[end];
                list.push(ends[1 - end]);
                list.len() - 1
            });
            Link { at, reasons: [false; 3] }
        });
        link.reasons[reason as usize] = true;
    }

    pub(crate) fn part(&mut self, watcher: SpriteId, subject: SpriteId, reason: Reason) {
        if let Some(link) = self.links.get_mut(&[watcher, subject]) {
            link.reasons[reason as usize] = false;
            if link.reasons == [false; 3] {
                self.cut([watcher, subject]);
            }
        }
    }

    pub(crate) fn watchers(&self, subject: SpriteId) -> &[SpriteId] {
        self.lists.get(&subject).map_or(&[], |lists| &lists[SUBJECT])
    }

    /// Cuts every link of a sprite.
    pub(crate) fn forget(&mut self, id: SpriteId) {
        for end in [WATCHER, SUBJECT] {
            while let Some(&other) = self.lists.get(&id).and_then(|lists| lists[end].last()) {
                self.cut(with_end([other; 2], end, id));
            }
        }
        self.lists.remove(&id);
    }

    pub(crate) fn footprint(&self) -> usize {
        self.links.allocation_size()
            + self.lists.allocation_size()
            + self.links.len() * size_of::<SpriteId>()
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
