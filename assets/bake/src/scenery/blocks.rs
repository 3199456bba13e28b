//! A pattern of square-cut blocks, such as bricks or plates, and the marks on any pattern's stones.

use fastrand::Rng;

use super::clods::Clod;
use crate::Canvas;

/// The side in pixels of what one character of a plan stands for.
pub const UNIT: i32 = 4;
/// How far a rivet is from its block's edges, in pixels.
const RIVET_INSET: i32 = 2;

/// The blocks of a plan that repeats both ways. Each is a rectangle of one character.
pub fn lay(plan: &Canvas, riveted: bool, seed: u64) -> Vec<Clod> {
    let mut rng = Rng::with_seed(seed);
    let at = |x: i32, y: i32| plan.get(x.rem_euclid(plan.width()), y.rem_euclid(plan.height()));
    let corners = plan.drawn().filter(|&(x, y, own)| at(x - 1, y) != own && at(x, y - 1) != own);
    let block = |(x, y, own)| {
        let side = |dx, dy| (0..).take_while(|n| at(x + n * dx, y + n * dy) == own).count() as i32;
        // The last row and column are the joint.
        let (left, top) = (x * UNIT, y * UNIT);
        let (right, bottom) = (left + side(1, 0) * UNIT - 1, top + side(0, 1) * UNIT - 1);
        let pixels = (left..right).flat_map(|x| (top..bottom).map(move |y| (x, y))).collect();
        let ends = |first, last| [first + RIVET_INSET, last - RIVET_INSET - 2];
        let rivets = ends(left, right).into_iter().flat_map(|x| ends(top, bottom).map(|y| (x, y)));
        let marks = rivets
            .filter(|&(_, y)| riveted && (bottom - top > 2 * UNIT || y == top + RIVET_INSET))
            .flat_map(|(x, y)| {
                [((x, y), 3), ((x + 1, y + 1), 0), ((x, y + 1), 1), ((x + 1, y), 1)]
            });
        Clod { pixels, murk: rng.f32() * 2.0 - 1.0, marks: marks.collect() }
    };
    corners.map(block).collect()
}

/// Gives each stone a chance of one of the marks that fit on it. A mark is drawn in the digits
/// 0 to 3, which stand for the stone's tones.
pub fn carve(stones: &mut [Clod], marks: &[Canvas], percent: u8, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    for stone in stones {
        let count = stone.pixels.len().max(1) as i32;
        let sum = stone.pixels.iter().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
        let placed = marks.iter().map(|mark| {
            let left = sum.0.div_euclid(count) - mark.width() / 2;
            let top = sum.1.div_euclid(count) - mark.height() / 2;
            let tone = |digit: u8| usize::from(digit.wrapping_sub(b'0')).min(3);
            mark.drawn().map(|(x, y, digit)| ((left + x, top + y), tone(digit))).collect::<Vec<_>>()
        });
        let mut fitting: Vec<_> =
            placed.filter(|mark| mark.iter().all(|(at, _)| stone.pixels.contains(at))).collect();
        if !fitting.is_empty() && rng.u8(0..100) < percent {
            stone.marks.extend(fitting.swap_remove(rng.u32(0..fitting.len() as u32) as usize));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_runs_on_past_the_plans_edge_and_leaves_a_joint() {
        let blocks = lay(&Canvas::from_rows(&["aabb", "cddc"]), false, 0);
        let ends: Vec<_> = blocks.iter().map(|it| (it.pixels.first(), it.pixels.last())).collect();
        let expected = [[(0, 0), (6, 2)], [(8, 0), (14, 2)], [(4, 4), (10, 6)], [(12, 4), (18, 6)]];
        assert_eq!(ends, expected.each_ref().map(|[first, last]| (Some(first), Some(last))));
    }
}
