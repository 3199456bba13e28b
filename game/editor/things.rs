//! Finding a thing under the pointer, and moving, flipping, turning and stretching it.

use bb_engine::prelude::*;

use super::cells::{area_of, cell_at, snapped};
use crate::rules::{Allowed, Given, Kind, Placing, Route, Spec, TILE, Thing, Value};

/// The property by which a bridge of one cell spreads to either side.
pub(super) const WIDTH: &str = "width";

pub(super) fn is_same(a: &Thing, b: &Thing) -> bool {
    (a.kind.name, a.area, a.values()) == (b.kind.name, b.area, b.values())
}

/// A name of the registry, as words: `trap_door` is "Trap door".
pub(super) fn title(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub(super) fn stretches(kind: &Kind) -> bool {
    matches!(kind.placing, Placing::Fills | Placing::Bridges)
}

fn spec_named(kind: &Kind, name: &str) -> Option<Spec> {
    kind.properties.iter().copied().find(|spec| spec.name == name)
}

/// The box that a thing seems to take up.
pub(super) fn footprint(thing: &Thing) -> Rect {
    if thing.kind.placing == Placing::Fills {
        return thing.area;
    }
    let sprite = thing.sprite();
    let area = sprite.rect().union(thing.area);
    let is_one_cell = thing.kind.placing == Placing::Bridges && area.size().max_element() <= TILE;
    match spec_named(thing.kind, WIDTH).and_then(|spec| thing.value(&spec)) {
        Some(Value::Number(cells)) if is_one_cell => {
            let side = |way, cells: i32| area.beside(way, cells / 2 * TILE);
            side(sprite.ahead(), cells as i32)
                .union(side(sprite.ahead().opposite(), cells as i32 - 1))
        }
        _ => area,
    }
}

/// Whether any of a thing may be in an area. It is cheap, and errs toward yes.
pub(super) fn is_near(thing: &Thing, area: Rect) -> bool {
    thing.area.grown(Placing::LONGEST_BRIDGE / 2 * TILE).overlaps(area)
}

/// The place of the thing at a pixel, among those that are `wanted`. The smallest is taken, so that
/// what is inside a zone can be had, and before it one that belongs to the pixel's own cell.
pub(super) fn at(things: &[Thing], pixel: IVec2, wanted: impl Fn(&Thing) -> bool) -> Option<usize> {
    let cell = area_of(cell_at(pixel));
    let near = things.iter().enumerate().filter(|(_, thing)| is_near(thing, cell) && wanted(thing));
    let hit = near.map(|(place, thing)| (place, thing, footprint(thing)));
    let hit =
        hit.filter(|(_, thing, area)| area.contains(pixel) || cell.contains(thing.area.centre()));
    let rank = |(_, thing, area): &(usize, &Thing, Rect)| {
        let is_zone = thing.kind.placing == Placing::Fills;
        (is_zone, !is_zone && !cell.overlaps(thing.area), i64::from(area.w) * i64::from(area.h))
    };
    hit.rev().min_by_key(rank).map(|hit| hit.0)
}

/// The property in which a kind takes a path.
pub(super) fn route_spec(kind: &Kind) -> Option<Spec> {
    kind.properties.iter().copied().find(|spec| spec.allowed == Allowed::Route)
}

pub(super) fn route(thing: &Thing) -> Option<&Route> {
    thing.values().iter().find_map(|(_, value)| match value {
        Value::Route(route) => Some(&**route),
        _ => None,
    })
}

/// Gives a thing a path, unless that has too many points. One that leads nowhere is taken away.
pub(super) fn set_route(thing: &mut Thing, route: Route) {
    match route_spec(thing.kind) {
        Some(spec) if route.points.len() < 2 => thing.unset(spec.name),
        Some(spec) => _ = thing.set(spec.name, &Given::Route(route.into())),
        None => {}
    }
}

/// A move, a flip or a quarter turn of all that is in a box.
#[derive(Clone, Copy)]
pub(super) enum Transform {
    Shift(IVec2),
    /// Left and right are exchanged in a box of this width, whose corner is the origin.
    Flip(i32),
    /// A box of this height, whose corner is the origin, is turned clockwise and put back there.
    Turn(i32),
}

impl Transform {
    pub(super) fn area(self, area: Rect) -> Rect {
        match self {
            Self::Shift(by) => area.moved(by),
            Self::Flip(width) => Rect { x: width - area.right(), ..area },
            Self::Turn(height) => area.turned(1).moved(ivec2(height, 0)),
        }
    }

    fn dir(self, dir: Dir) -> Dir {
        match self {
            Self::Flip(_) if dir.is_horizontal() => dir.opposite(),
            Self::Turn(_) => dir.turned(1),
            _ => dir,
        }
    }

    pub(super) fn tile(self, tile: Tile) -> Tile {
        match self {
            Self::Shift(_) => tile,
            Self::Flip(_) => Tile { shape: tile.shape.mirrored(), ..tile },
            Self::Turn(_) => Tile { shape: tile.shape.turned(1), ..tile },
        }
    }

    pub(super) fn thing(self, thing: &mut Thing) {
        if let Some(mut route) = route(thing).cloned() {
            let [x, y] = [Dir::Right, Dir::Down].map(|axis| self.dir(axis).vec().as_vec2());
            let origin =
                if route.relative { IVec2::ZERO } else { self.area(Rect::default()).min() };
            // Adding the origin also turns a negative zero into the plain one.
            route.points.iter_mut().for_each(|at| *at = x * at.x + y * at.y + origin.as_vec2());
            set_route(thing, route);
        }
        if !matches!(self, Self::Shift(_)) {
            self.orient(thing);
        }
        thing.area = self.area(thing.area);
    }

    fn orient(self, thing: &mut Thing) {
        let sprite = thing.sprite();
        let is_weightless = sprite.gravity() == Gravity::None && matches!(self, Self::Flip(_));
        thing.orient(self.dir(sprite.down()), self.dir(sprite.ahead()));
        if is_weightless {
            _ = thing.set("gravity", &Given::Text("none".into()));
        }
        thing.turn_direction(|dir| self.dir(dir));
    }
}

/// Makes a zone fill an area of whole cells, or a bridge as long as it is, in the row or the column
/// of the cell `anchor`.
pub(super) fn stretch(thing: &mut Thing, area: Rect, anchor: Cell) {
    let (area, anchor, longest) = (snapped(area), area_of(anchor), Placing::LONGEST_BRIDGE * TILE);
    let area = match thing.kind.placing {
        Placing::Bridges => area.intersection(anchor.grown(longest - TILE)).unwrap_or(anchor),
        _ => return thing.area = area,
    };
    thing.area = match thing.sprite().down().is_horizontal() {
        true => Rect { x: anchor.x, w: TILE, ..area },
        false => Rect { y: anchor.y, h: TILE, ..area },
    };
    let cells = thing.area.size().max_element() / TILE;
    if spec_named(thing.kind, WIDTH).is_some() {
        _ = thing.set(WIDTH, &Given::Number(cells.into()));
    }
}
