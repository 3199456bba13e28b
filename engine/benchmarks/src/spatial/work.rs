//! What a tick of each workload asks of an index. The engine and its peers run this same code.

use super::scene::{Bounds, Edges, Frame};
use super::{Kind, MOVER_EVERY};

/// Pairs of boxes, or queries with what they found, by number.
pub type Answers = Vec<(u32, u32)>;
pub type Tick = Box<dyn FnMut(&Frame, &mut Answers)>;

pub trait Query: 'static {
    type Bounds: Bounds;

    /// Reports each box that overlaps `area`, once.
    fn query(&mut self, area: Self::Bounds, hit: impl FnMut(u32));
}

/// An index that is right after every single change.
pub trait Live: Query {
    fn insert(&mut self, number: u32, bounds: Self::Bounds);
    fn remove(&mut self, number: u32);
    fn set(&mut self, number: u32, bounds: Self::Bounds);

    /// Called once a tick.
    fn maintain(&mut self) {}

    /// For an index that has no better way, a query for each box.
    fn pairs(&mut self, boxes: &[Self::Bounds], out: &mut Answers) {
        for (mine, &bounds) in (0..).zip(boxes) {
            self.query(bounds, |other| {
                if mine < other {
                    out.push((mine, other));
                }
            });
        }
    }
}

/// An index that takes a whole tick's boxes at once.
pub trait Batch: 'static {
    type Fixed: Query<Bounds = Edges>;

    fn pairs(&mut self, boxes: &[Edges], out: &mut Answers);
    /// An index of boxes that will not move.
    fn fixed(self, boxes: &[Edges]) -> Self::Fixed;
}

pub fn is_mover(number: u32) -> bool {
    number.is_multiple_of(MOVER_EVERY as u32)
}

fn queries<I: Query>(mut index: I) -> Tick {
    Box::new(move |frame, out| {
        for (query, &area) in (0..).zip(I::Bounds::all(frame)) {
            index.query(area, |found| out.push((query, found)));
        }
    })
}

pub fn live<I: Live>(mut index: I, kind: Kind, start: &Frame) -> Tick {
    (0..).zip(I::Bounds::all(start)).for_each(|(number, &bounds)| index.insert(number, bounds));
    index.maintain();
    match kind {
        Kind::Queries => queries(index),
        Kind::Pairs | Kind::Crowded | Kind::Wide => Box::new(move |frame, out| {
            let boxes = I::Bounds::all(frame);
            (0..).zip(boxes).for_each(|(number, &bounds)| index.set(number, bounds));
            index.maintain();
            index.pairs(boxes, out);
        }),
        Kind::FewMove => Box::new(move |frame, out| {
            let boxes = I::Bounds::all(frame);
            let movers = (0..boxes.len() as u32).step_by(MOVER_EVERY);
            movers.clone().for_each(|mover| index.set(mover, boxes[mover as usize]));
            index.maintain();
            for mover in movers {
                index.query(boxes[mover as usize], |other| {
                    if mover < other || !is_mover(other) {
                        out.push((mover, other));
                    }
                });
            }
        }),
        Kind::MidTick => Box::new(move |frame, out| {
            let boxes = (0..).zip(I::Bounds::all(frame));
            for ((number, &bounds), &respawned) in boxes.zip(&frame.respawned) {
                if respawned {
                    index.remove(number);
                    index.query(bounds.probe(), |found| out.push((number, found)));
                    index.insert(number, bounds);
                } else {
                    index.set(number, bounds);
                    index.query(bounds.probe(), |found| out.push((number, found)));
                }
            }
            index.maintain();
        }),
    }
}

/// Not for [`Kind::MidTick`], which no such index can do.
pub fn batch<I: Batch>(new: impl Fn() -> I, kind: Kind, start: &Frame) -> Tick {
    let (mut index, boxes) = (new(), Edges::all(start));
    match kind {
        Kind::Queries => queries(index.fixed(boxes)),
        // The best case for such an index: what keeps still is built once, and that is not timed.
        Kind::FewMove => {
            let numbers: Vec<_> = (0..boxes.len() as u32).filter(|&n| !is_mover(n)).collect();
            let still: Vec<_> = numbers.iter().map(|&number| boxes[number as usize]).collect();
            let (mut still, mut movers) = (new().fixed(&still), Vec::new());
            Box::new(move |frame, out| {
                let every = MOVER_EVERY as u32;
                movers.clear();
                movers.extend(Edges::all(frame).iter().step_by(MOVER_EVERY));
                index.pairs(&movers, out);
                out.iter_mut().for_each(|pair| *pair = (pair.0 * every, pair.1 * every));
                for (mover, &bounds) in (0..).zip(&movers) {
                    still.query(bounds, |other| out.push((mover * every, numbers[other as usize])));
                }
            })
        }
        _ => Box::new(move |frame, out| index.pairs(Edges::all(frame), out)),
    }
}

/// Sets an item of a list that is indexed by box.
pub fn put<T: Clone + Default>(list: &mut Vec<T>, number: u32, item: T) {
    list.resize(list.len().max(number as usize + 1), T::default());
    list[number as usize] = item;
}
