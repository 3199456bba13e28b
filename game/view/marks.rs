//! The marks that linked things share, so that a player can see what a lever works.

use bb_engine::draw::{Colour, Depth, DrawList, Pen, Pose};
use bb_engine::prelude::*;

use crate::rules::{EnemyType, Need, Placing, Signal, TILE, World, kind_of, layers};

/// In front of the level's fittings and the grass.
const MARKS: Depth = Depth(120);
/// On a gate or a platform a mark is behind whoever passes.
const INLAID: Depth = Depth(33);
/// From one mark of a thing to the next, and from its box to their middles, in pixels.
const PITCH: i32 = 8;
const CLEARANCE: i32 = 6;
/// Of a row of like things, one in so many has the mark.
const SPACING: i32 = 4;

/// Each shape's tags, for off and on. The shapes and the colours have no common factor, so 56
/// signals all differ, and the first 8 in shape alone.
const SHAPES: [[&str; 2]; 8] = [
    ["ring_off", "ring_on"],
    ["peak_off", "peak_on"],
    ["plus_off", "plus_on"],
    ["glass_off", "glass_on"],
    ["diamond_off", "diamond_on"],
    ["bars_off", "bars_on"],
    ["cross_off", "cross_on"],
    ["cup_off", "cup_on"],
];
const COLOURS: [u32; 7] = [0x2fd0b5, 0xffe873, 0xf27fb2, 0x8fd6f0, 0xf9b933, 0xdc9be6, 0xa3d455];

/// The colour of the mark of a level's `nth` signal.
pub fn colour(nth: usize) -> Colour {
    Colour::hex(COLOURS[nth % COLOURS.len()])
}

/// Draws the mark of a level's `nth` signal, which is 9 pixels square.
pub fn draw_mark(pen: &mut Pen<'_>, nth: usize, centre: IVec2, lit: bool) {
    draw_tag(pen, SHAPES[nth % SHAPES.len()][usize::from(lit)], nth, centre);
}

fn draw_tag(pen: &mut Pen<'_>, tag: &str, nth: usize, centre: IVec2) {
    let picture = pen.sheets().picture("mark", tag, Ticks::ZERO);
    pen.sprite(Pose::new(picture, centre).tinted(colour(nth)));
}

/// Whether a signal has a sender that can be seen. One that only zones send is meant to surprise.
pub(super) fn is_marked(world: &World, signal: Signal) -> bool {
    let signals = &world.state.signals;
    !signals.foes(signal).is_empty()
        || signals.senders(signal).iter().any(|&sender| !kind_of(world, sender).is_unseen())
}

/// Whether a thing shows its marks. Like things in a row are one gate or one bed of spikes to the
/// player, so the first of them does, and then one in every few.
pub(super) fn speaks_for_its_row(world: &World, id: SpriteId) -> bool {
    let (signals, rect) = (&world.state.signals, world[id].rect());
    let traits = |id| (world[id].kind(), signals.needs(id), signals.sends(id));
    let leads = |axis: IVec2| {
        let step = axis * rect.size().max(IVec2::splat(TILE));
        let has_twin = |back: i32| {
            let place = rect.moved(step * -back);
            let mut there = world.sprites_at(place.centre(), Layers::ALL);
            there.any(|other| world[other].rect() == place && traits(other) == traits(id))
        };
        let nth = rect.min().dot(axis).div_euclid(step.max_element());
        !has_twin(1) || nth % SPACING == 0 && (2..SPACING).all(has_twin)
    };
    layers::BODIES.has(world[id].layer()) || leads(IVec2::X) && leads(IVec2::Y)
}

pub(super) fn draw(world: &World, list: &mut DrawList) {
    let (signals, near) = (&world.state.signals, list.view().grown(TILE));
    let is_near = |&id: &_| world.get(id).is_some_and(|sprite| sprite.rect().overlaps(near));
    for id in signals.linked().filter(is_near) {
        let (sprite, kind) = (&world[id], kind_of(world, id));
        let is_unseen = !sprite.look.visible && kind.paint.is_none();
        if is_unseen || kind.enemy == Some(EnemyType::Boss) || !speaks_for_its_row(world, id) {
            continue;
        }
        let is_foe = kind.enemy.is_some() && signals.sends(id).is_some();
        let beside = |dir| sprite.rect().beside(dir, 2 * CLEARANCE).centre();
        let (middle, depth) = match kind.placing {
            Placing::Fills | Placing::Bridges => (sprite.rect().centre(), INLAID),
            _ if is_foe => (beside(sprite.down().opposite()), MARKS),
            _ => (beside(sprite.down()), MARKS),
        };
        let sent = signals.sends(id).map(|signal| Need { signal, on: true });
        let all = signals.needs(id).iter().copied().chain(sent);
        let shown = all.filter(|mark| is_marked(world, mark.signal));
        let step = if sprite.down().is_horizontal() { IVec2::Y } else { IVec2::X } * PITCH;
        let first = middle + list.lag_offset(id) - step * (shown.clone().count() as i32 - 1) / 2;
        let pen = &mut list.world(depth);
        for (place, Need { signal, on }) in (0..).zip(shown) {
            draw_mark(pen, signal.index(), first + step * place, signals.is_on(signal));
            if !on {
                draw_tag(pen, "not", signal.index(), first + step * place);
            }
        }
    }
}
