//! Gives each chapter a turn, so that one which seems further from the goal is still followed up.

use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Chapters {
    all: Vec<Chapter>,
    by_key: hashbrown::HashMap<u64, u32>,
    /// Each chapter that has a region to try, by its rank.
    ranked: BTreeSet<((u32, u32), u32)>,
    /// The chapter, score and place of each region that can be tried.
    regions: BTreeSet<(u32, u64, u32)>,
}

#[derive(Clone, Copy)]
struct Chapter {
    /// The turns that it has had since it last came nearer the goal, and how near that was.
    idle: u32,
    nearest: u32,
}

impl Chapters {
    pub(crate) fn number_of(&mut self, key: u64) -> u32 {
        *self.by_key.entry(key).or_insert_with(|| {
            self.all.push(Chapter { idle: 0, nearest: u32::MAX });
            self.all.len() as u32 - 1
        })
    }

    /// Notes that a chapter has a region to try at this distance.
    pub(crate) fn reach(&mut self, number: u32, distance: u32) {
        if distance <= self.all[number as usize].nearest {
            self.set(number, Chapter { idle: 0, nearest: distance });
        }
    }

    pub(crate) fn rescore(&mut self, number: u32, place: u32, before: u64, now: u64) {
        if now != before {
            self.regions.remove(&(number, before, place));
            self.regions.insert((number, now, place));
        }
    }

    /// The best region of the chapter that has been idle least.
    pub(crate) fn next(&mut self) -> Option<u32> {
        let &(_, number) = self.ranked.first()?;
        let chapter = self.all[number as usize];
        self.set(number, Chapter { idle: chapter.idle + 1, ..chapter });
        self.regions.range((number, 0, 0)..).next().map(|&(.., place)| place)
    }

    fn set(&mut self, number: u32, now: Chapter) {
        let before = std::mem::replace(&mut self.all[number as usize], now);
        self.ranked.remove(&((before.idle, before.nearest), number));
        self.ranked.insert(((now.idle, now.nearest), number));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chapter_that_seems_further_gets_turns_and_gets_more_while_it_gains() {
        let mut chapters = Chapters::default();
        let add = |chapters: &mut Chapters, key, place, distance: u32| {
            let number = chapters.number_of(key);
            chapters.reach(number, distance);
            chapters.rescore(number, place, u64::MAX, distance.into());
        };
        add(&mut chapters, 7, 0, 10);
        add(&mut chapters, 9, 1, 500);
        assert_eq!([(); 4].map(|()| chapters.next().unwrap()), [0, 1, 0, 1]);
        add(&mut chapters, 9, 2, 490);
        assert_eq!([(); 3].map(|()| chapters.next().unwrap()), [2, 2, 0]);
    }
}
