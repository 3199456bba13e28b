//! The places that were found, the ways between them, and what is known of each.

use std::collections::VecDeque;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};

use super::puzzle::{Flag, Keys, Placed, Situation};
use crate::geom::{IVec2, Rect};
use crate::search::tree::NodeId;

pub(super) type PlaceId = u32;

pub(super) const START: PlaceId = 0;

/// How many safe places of a site are tried as models for one whose things lie otherwise.
const MODELS: usize = 12;
/// About what a place and a way take, with their share of every table.
const PLACE_BYTES: usize = 1000;
const WAY_BYTES: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Unknown,
    /// It has a way to a safe place, or with none to a win, which depends on what is in `area`.
    Safe {
        next: Option<PlaceId>,
        area: Rect,
    },
    /// A short search found no way out.
    Doubted,
    /// Nor can he stay alive there.
    Fatal,
}

/// A spot in a situation. One state stands for all that are there.
pub(super) struct Place {
    pub keys: Keys,
    pub situation: Arc<Situation>,
    pub at: IVec2,
    /// The state that stands for it, and its reserve.
    pub node: NodeId,
    pub reserve: u32,
    /// The place from which it was first reached.
    pub parent: PlaceId,
    /// Whether it is where a retry puts him. No way leads to such a place.
    pub is_return: bool,
    /// Whether it has to be judged, and whether it is waiting to be explored.
    pub is_wanted: bool,
    pub is_queued: bool,
    pub verdict: Verdict,
    pub sources: Vec<(PlaceId, Rect)>,
    pub targets: Vec<PlaceId>,
}

impl Place {
    pub(super) fn is_safe(&self) -> bool {
        matches!(self.verdict, Verdict::Safe { .. })
    }
}

/// The places that differ only in where their things lie, or also in flags that have an area.
#[derive(Default)]
struct Site {
    /// The latest that were seen to be safe by play.
    models: VecDeque<PlaceId>,
    waiting: Vec<PlaceId>,
}

#[derive(Default)]
pub(super) struct Atlas {
    pub places: Vec<Place>,
    by_key: HashMap<u64, PlaceId>,
    sites: HashMap<u64, Site>,
    situations: HashMap<u64, Arc<Situation>>,
    ways: HashSet<(PlaceId, PlaceId)>,
    /// The key of each place that a search which failed came to, and where that search began.
    doubts: HashMap<u64, PlaceId>,
    /// How many places are wanted, how many are unknown, and how many are both.
    pub wanted: usize,
    pub unknown: usize,
    pub open: usize,
    pub bytes: usize,
}

impl std::ops::Index<PlaceId> for Atlas {
    type Output = Place;

    fn index(&self, id: PlaceId) -> &Place {
        &self.places[id as usize]
    }
}

impl std::ops::IndexMut<PlaceId> for Atlas {
    fn index_mut(&mut self, id: PlaceId) -> &mut Place {
        &mut self.places[id as usize]
    }
}

impl Atlas {
    pub(super) fn ids(&self) -> std::ops::Range<PlaceId> {
        0..self.places.len() as PlaceId
    }

    pub(super) fn find(&self, key: u64) -> Option<PlaceId> {
        self.by_key.get(&key).copied()
    }

    /// Adds a place, whose `node` is still to be set.
    pub(super) fn add(
        &mut self,
        keys: Keys,
        now: Situation,
        at: IVec2,
        parent: PlaceId,
    ) -> PlaceId {
        let (id, reserve) = (self.ids().end, now.reserve);
        let situation = self.situations.entry(keys.situation).or_insert_with(|| {
            self.bytes += size_of_val::<[Placed]>(&now.things) + size_of_val::<[Flag]>(&now.flags);
            Arc::new(now.sorted())
        });
        self.places.push(Place {
            keys,
            situation: situation.clone(),
            at,
            node: 0,
            reserve,
            parent,
            is_return: false,
            is_wanted: false,
            is_queued: false,
            verdict: Verdict::Unknown,
            sources: Vec::new(),
            targets: Vec::new(),
        });
        self.by_key.insert(keys.place, id);
        (self.unknown, self.bytes) = (self.unknown + 1, self.bytes + PLACE_BYTES);
        match self.model_for(keys, &self[id].situation) {
            Some(model) => self.make_safe(id, Some(model), None),
            None => {
                keys.circles().for_each(|it| self.sites.entry(it).or_default().waiting.push(id))
            }
        }
        id
    }

    pub(super) fn want(&mut self, id: PlaceId) {
        if !std::mem::replace(&mut self[id].is_wanted, true) {
            self.wanted += 1;
            self.open += usize::from(self[id].verdict == Verdict::Unknown);
        }
    }

    pub(super) fn judge(&mut self, id: PlaceId, verdict: Verdict) {
        let before = std::mem::replace(&mut self[id].verdict, verdict);
        let [was, is] = [before, verdict].map(|it| usize::from(it == Verdict::Unknown));
        self.unknown = self.unknown + is - was;
        if self[id].is_wanted {
            self.open = self.open + is - was;
        }
    }

    /// Notes a way that keeps within `area`.
    pub(super) fn link(&mut self, from: PlaceId, to: PlaceId, area: Rect) {
        if from == to || self[from].is_safe() {
            return;
        }
        if self[to].is_safe() {
            self.make_safe(from, Some(to), Some(area));
        } else if self.ways.insert((from, to)) {
            self[from].targets.push(to);
            self[to].sources.push((from, area));
            self.bytes += WAY_BYTES;
        }
    }

    /// Makes a place safe, and with it all that lead to it and all that it is a model for. With no
    /// `way`, the place is safe because `next` is its model.
    pub(super) fn make_safe(&mut self, id: PlaceId, next: Option<PlaceId>, way: Option<Rect>) {
        let mut queue = VecDeque::from([(id, next, way)]);
        while let Some((id, next, way)) = queue.pop_front() {
            if self[id].is_safe() {
                continue;
            }
            let place = &self[id];
            // A way also depends on what it changes from afar.
            let area = match (way, next) {
                (Some(way), Some(next)) if self[next].keys.situation != place.keys.situation => {
                    place.situation.moved(&self[next].situation).fold(way, Rect::union)
                }
                _ => way.unwrap_or(Rect::around(place.at, IVec2::ONE)),
            };
            self.judge(id, Verdict::Safe { next, area });
            let sources = std::mem::take(&mut self[id].sources);
            queue.extend(sources.into_iter().map(|(source, way)| (source, Some(id), Some(way))));
            for key in self[id].keys.circles().filter(|_| way.is_some()) {
                let like = self.set_model(id, key);
                queue.extend(like.into_iter().map(|like| (like, Some(id), None)));
            }
        }
    }

    /// Makes a place a model for a site, and returns those that waited for one like it.
    fn set_model(&mut self, id: PlaceId, key: u64) -> Vec<PlaceId> {
        let mut site = self.sites.remove(&key).unwrap_or_default();
        site.models.push_front(id);
        site.models.truncate(MODELS);
        site.waiting.retain(|&other| !self[other].is_safe());
        let like = site.waiting.iter().filter(|&&other| self.serves(id, &self[other].situation));
        let like = like.copied().collect();
        self.sites.insert(key, site);
        like
    }

    /// A safe place at the same spot whose way to a win would do in this sorted situation too.
    pub(super) fn model_for(&self, keys: Keys, situation: &Situation) -> Option<PlaceId> {
        let sites = keys.circles().filter_map(|key| self.sites.get(&key));
        sites.flat_map(|site| &site.models).copied().find(|&it| self.serves(it, situation))
    }

    /// Whether a safe place's way to a win comes near nothing that is otherwise in `situation`.
    fn serves(&self, model: PlaceId, situation: &Situation) -> bool {
        let differences = Vec::from_iter(self[model].situation.differences(situation));
        let Some(bounds) = differences.iter().copied().reduce(Rect::union) else { return true };
        let mut onward = Some(model);
        while let Some(Verdict::Safe { next, area }) = onward.map(|id| self[id].verdict) {
            if area.overlaps(bounds) && differences.iter().any(|it| it.overlaps(area)) {
                return false;
            }
            onward = next;
        }
        true
    }

    /// The place from which a search came to the place of this key and failed, if that still stands.
    pub(super) fn doubter_of(&self, key: u64) -> Option<PlaceId> {
        self.doubts.get(&key).copied().filter(|&by| self[by].verdict == Verdict::Doubted)
    }

    /// Doubts a place from which a search failed, all that it `met` within `area`, and all that they
    /// lead to.
    pub(super) fn doubt(&mut self, id: PlaceId, met: &[u64], area: Rect) {
        for &key in met {
            if self.doubter_of(key).is_none() {
                self.bytes += self.doubts.insert(key, id).map_or(WAY_BYTES, |_| 0);
            }
            if let Some(other) = self.find(key) {
                self.link(id, other, area);
            }
        }
        let mut stack = [&self[id].targets[..], &[id]].concat();
        while let Some(next) = stack.pop() {
            if self[next].verdict == Verdict::Unknown {
                self.judge(next, Verdict::Doubted);
                self.doubts.insert(self[next].keys.place, id);
                stack.extend(&self[next].targets);
            }
        }
    }

    /// The places that have to be judged and lead to nothing that is still to be explored, oldest first.
    /// Those on the way to a doubted place are wanted from now on, since the trap may begin there.
    pub(super) fn suspects(&mut self) -> Vec<PlaceId> {
        for id in self.ids().rev() {
            let place = &self[id];
            let parent = place.parent;
            if place.is_wanted && place.verdict == Verdict::Doubted && !self[parent].is_safe() {
                self.want(parent);
            }
        }
        let mut has_hope = vec![false; self.places.len()];
        let mut stack = Vec::from_iter(self.ids().filter(|&id| self[id].is_queued));
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut has_hope[id as usize], true) {
                stack.extend(self[id].sources.iter().map(|source| source.0));
            }
        }
        let is_open = |id: PlaceId| self[id].is_wanted && self[id].verdict == Verdict::Unknown;
        self.ids().filter(|&id| is_open(id) && !has_hope[id as usize]).collect()
    }
}
