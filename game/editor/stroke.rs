//! What each tool does from a press, through a drag, to the release.

use bb_engine::prelude::*;

use super::action::Tool;
use super::cells::{area_of, cell_at, snapped, span, way, within};
use super::document::is_hero;
use super::eraser::{Erasing, erase};
use super::reach::Reach;
use super::selection::Selection;
use super::stamp::{self, Stamp};
use super::{Editor, links, path, resize, things};
use crate::rules::{Placing, TILE, Thing};

/// A tap on an edge's tab adds this many cells.
const GROWTH: i32 = 8;
/// How near a handle or a tab a press must be, in pixels of the screen.
const GRIP: i32 = 10;
/// A fill puts down no more things than this.
const MOST_FILLED: usize = 2000;

/// A press that has not yet been let go.
pub(super) struct Stroke {
    pub work: Work,
    /// The cell in which it began, and that in which it is now.
    pub from: Cell,
    pub to: Cell,
    has_moved: bool,
}

#[derive(Clone)]
pub(super) enum Work {
    Paint,
    Line,
    Rectangle,
    Erase(Erasing),
    /// Erases a rectangle.
    Clear,
    Pick,
    Marquee,
    /// It holds the selection as it was at the press.
    Move(Selection),
    /// An edge of a thing, which had this box.
    Stretch(usize, Dir, Rect),
    Link(usize),
    /// A point of a thing's path, and whether this press has added it.
    Point(usize, usize, bool),
    Paste,
    Edge(Dir),
    /// It holds the pixel of the screen at which it last was.
    Pan(IVec2),
    Reach,
    /// It did all its work at the press.
    Done,
}

impl Stroke {
    /// The bounds that the level is to have, if this drags an edge.
    pub(super) fn bounds(&self, tiles: &TileMap) -> Option<Rect> {
        let Work::Edge(edge) = self.work else { return None };
        Some(resize::bounds_with(tiles, edge, way(self.from, self.to).dot(edge.vec()) / TILE))
    }
}

impl Editor {
    /// The pixel of the level that is under the pointer.
    pub(super) fn pointed(&self) -> IVec2 {
        self.camera.to_world(self.input.pointer)
    }

    /// The edges by which the selected thing is stretched, each with its handle on the screen.
    pub(super) fn handles(&self) -> Vec<(Dir, IVec2)> {
        let thing = self.selection.only().map(|place| &self.document().things[place]);
        let is_shown = matches!(self.tool, Tool::Brush | Tool::Select);
        let Some(thing) = thing.filter(|thing| is_shown && things::stretches(thing.kind)) else {
            return Vec::new();
        };
        let (area, down) =
            (self.camera.on_screen(snapped(things::footprint(thing))), thing.sprite().down());
        let is_free = |edge: &Dir| {
            thing.kind.placing == Placing::Fills || edge.is_horizontal() != down.is_horizontal()
        };
        Dir::ALL
            .into_iter()
            .filter(is_free)
            .map(|edge| (edge, area.beside(edge, GRIP).centre()))
            .collect()
    }

    /// The thing that a press of the brush would pick up. A zone is painted through, unless one like it is in hand.
    pub(super) fn grabbed(&self) -> Option<usize> {
        let is_in_hand = |thing: &Thing| matches!(self.palette.in_hand(), Stamp::Thing(it) if it.kind.name == thing.kind.name);
        let is_wanted = |thing: &Thing| thing.kind.placing != Placing::Fills || is_in_hand(thing);
        things::at(&self.document().things, self.pointed(), is_wanted)
    }

    /// Begins a stroke at the pointer. Shift adds to a selection, and makes the eraser take a rectangle.
    pub(super) fn press(&mut self, tool: Tool, is_shifted: bool, is_pad: bool) {
        self.edits.finish();
        self.said.1 = Ticks::ZERO;
        let cell = cell_at(self.pointed());
        let work = self.grip(tool, is_pad).unwrap_or_else(|| self.work_of(tool, cell, is_shifted));
        self.stroke = Some(Stroke { work, from: cell, to: cell, has_moved: false });
        self.apply(cell);
    }

    /// What a press on a tab or a handle does, with any tool.
    fn grip(&self, tool: Tool, is_pad: bool) -> Option<Work> {
        let (pointer, level) = (self.input.pointer, self.document().tiles.bounds());
        let is_on = |&(edge, tab): &(Dir, Rect)| match is_pad {
            true => level.beside(edge, TILE).contains(self.pointed()),
            false => tab.grown(GRIP / 2).contains(pointer) && !level.contains(self.pointed()),
        };
        if let Some((edge, _)) = self.camera.tabs(level).find(is_on) {
            return Some(Work::Edge(edge));
        }
        let place = self.selection.only().filter(|_| tool == self.tool)?;
        let area = snapped(things::footprint(&self.document().things[place]));
        let distance = |handle: &(Dir, IVec2)| (handle.1 - pointer).abs().max_element();
        let nearest = self.handles().into_iter().min_by_key(distance);
        let (edge, _) =
            nearest.filter(|it| distance(it) <= GRIP && !area.contains(self.pointed()))?;
        Some(Work::Stretch(place, edge, area))
    }

    fn work_of(&mut self, tool: Tool, cell: Cell, is_shifted: bool) -> Work {
        let (point, document) = (self.pointed(), self.edits.document());
        let thing = things::at(&document.things, point, |_| true);
        let held = self.grabbed().filter(|_| tool == Tool::Brush);
        if tool.paints() || tool == Tool::Erase {
            self.selection = held.map(Selection::of_thing).unwrap_or_default();
        }
        match tool {
            Tool::Brush if held.is_some() => Work::Move(self.selection.clone()),
            Tool::Brush | Tool::Line if self.palette.in_hand().stretches() => Work::Rectangle,
            Tool::Brush => Work::Paint,
            Tool::Line => Work::Line,
            Tool::Rectangle => Work::Rectangle,
            Tool::Fill => self.fill(cell),
            Tool::Erase if is_shifted || self.tool == Tool::Rectangle => Work::Clear,
            Tool::Erase => Work::Erase(Erasing::at(document, point)),
            Tool::Pick => Work::Pick,
            Tool::Select => match thing {
                Some(place) if is_shifted => {
                    self.selection.toggle(place);
                    Work::Done
                }
                _ if self.selection.holds(document, point) => Work::Move(self.selection.clone()),
                // A drag that starts in a zone selects a box, and a tap selects the zone.
                Some(place) if document.things[place].kind.placing != Placing::Fills => {
                    self.selection = Selection::of_thing(place);
                    Work::Move(self.selection.clone())
                }
                _ => Work::Marquee,
            },
            Tool::Link => match things::at(&document.things, point, links::can_link) {
                Some(place) => Work::Link(place),
                None => {
                    self.say("Start on a thing that is ringed. Levers, plates and gates are in All parts.");
                    Work::Done
                }
            },
            Tool::Path => self.selection.only().map_or(Work::Done, |place| {
                let thing = &document.things[place];
                let number = path::point_at(thing, point);
                Work::Point(place, number.unwrap_or(path::points(thing).len()), number.is_none())
            }),
            Tool::Paste => Work::Paste,
            Tool::Pan => Work::Pan(self.input.pointer),
            Tool::Reach => Work::Reach,
        }
    }

    fn fill(&mut self, cell: Cell) -> Work {
        let (stamp, tiles) = (self.palette.in_hand(), self.edits.tiles_before());
        let cells = stamp::flood(&tiles, cell, stamp);
        match stamp {
            Stamp::Thing(_) if cells.len() > MOST_FILLED => {
                self.say(format!("That would be over {MOST_FILLED} things. Fill a smaller area."))
            }
            _ => stamp.paint(self.edits.edit(), &tiles, cells),
        }
        Work::Done
    }

    /// Goes on with the stroke, to where the pointer is now.
    pub(super) fn drag(&mut self) {
        let (cell, pointer) = (cell_at(self.pointed()), self.input.pointer);
        let Some(stroke) = &mut self.stroke else { return };
        if let Work::Pan(last) = &mut stroke.work {
            self.camera.pan(pointer - std::mem::replace(last, pointer));
        } else if stroke.to != cell {
            stroke.has_moved = true;
            let last = std::mem::replace(&mut stroke.to, cell);
            self.apply(last);
        }
    }

    /// Has the document show the stroke as it is, now that it has come on from the cell `last`.
    fn apply(&mut self, last: Cell) {
        let Some(Stroke { work, from, to, has_moved }) = &self.stroke else { return };
        let (from, to, has_moved, point) = (*from, *to, *has_moved, self.pointed());
        let (stamp, tiles) = (self.palette.in_hand(), self.edits.tiles_before());
        match (work.clone(), stamp) {
            (Work::Paint, Stamp::Thing(thing)) if is_hero(thing) || !has_moved => {
                // What is dropped on the top of the ground stands on it.
                let is_sunk = thing.kind.placing == Placing::Stands && !stamp::has_room(to, &tiles);
                stamp.paint(
                    self.edits.edit(),
                    &tiles,
                    [if is_sunk { to.step(Dir::Up) } else { to }],
                );
            }
            (Work::Paint, _) => stamp.paint(self.edits.edit(), &tiles, last.line_to(to)),
            (Work::Line, _) => stamp.paint(self.edits.edit_afresh(), &tiles, from.line_to(to)),
            (Work::Rectangle, Stamp::Thing(model)) if stamp.stretches() => {
                let document = self.edits.edit_afresh();
                if let Some(area) = span(from, to).intersection(tiles.bounds()) {
                    let mut thing = stamp::placed(model, within(from, &tiles), &tiles);
                    if from != to {
                        things::stretch(&mut thing, area, within(from, &tiles));
                    }
                    stamp::add(document, thing);
                }
            }
            (Work::Rectangle, _) => {
                stamp.paint(self.edits.edit_afresh(), &tiles, tiles.cells_in(span(from, to)))
            }
            (Work::Erase(what), _) => {
                let points =
                    last.line_to(to).skip(has_moved.into()).map(|cell| area_of(cell).centre());
                erase(
                    self.edits.edit(),
                    what,
                    &tiles,
                    points.map(|at| if cell_at(at) == to { point } else { at }),
                )
            }
            (Work::Clear, _) => {
                let document = self.edits.edit_afresh();
                Selection::of_area(document, span(from, to)).remove(document)
            }
            (Work::Move(selection), _) if has_moved => {
                self.selection = selection.moved(self.edits.edit_afresh(), way(from, to), |_| {})
            }
            (Work::Stretch(place, edge, area), _) if has_moved => {
                let length =
                    (area.size().dot(edge.vec().abs()) + way(from, to).dot(edge.vec())).max(TILE);
                let wanted = area.edge(edge.opposite(), length);
                let wanted = wanted.intersection(tiles.bounds()).unwrap_or(area);
                let anchor = cell_at(area.edge(edge.opposite(), TILE).centre());
                things::stretch(&mut self.edits.edit_afresh().things[place], wanted, anchor);
            }
            (Work::Point(place, number, is_new), _) if is_new || has_moved => {
                let inside = point.clamp(IVec2::ZERO, tiles.bounds().max() - 1);
                path::put(&mut self.edits.edit_afresh().things[place], number, inside);
            }
            (Work::Paste, _) => {
                if let Some(clip) = self.clipboard.clone() {
                    let corner = clip.corner_for(to);
                    clip.put(self.edits.edit_afresh(), corner);
                }
            }
            (Work::Reach, _) => self.reach = Some(Reach::from_cell(to)),
            _ => {}
        }
    }

    /// Ends the stroke, which is then one step to undo.
    pub(super) fn release(&mut self) {
        let Some(stroke) = self.stroke.take() else { return };
        let (point, document) = (self.pointed(), self.edits.document());
        let is_outside = !span(stroke.from, stroke.to).overlaps(document.tiles.bounds());
        match stroke.work {
            Work::Paint | Work::Line | Work::Rectangle if is_outside => {
                self.say("That is outside the level. Press or drag a + at its edge for more room.")
            }
            Work::Paint | Work::Rectangle => self.select_dropped(&stroke),
            Work::Erase(_) if !stroke.has_moved && self.is_on_hero(point) => {
                self.say("A level needs its hero. Drag him to where it should start.")
            }
            Work::Pick => {
                if let Some(stamp) = Stamp::picked(document, point) {
                    self.palette.take(stamp);
                    self.tool = self.painter;
                }
            }
            Work::Marquee if stroke.has_moved => {
                self.selection = Selection::of_area(document, span(stroke.from, stroke.to))
            }
            Work::Marquee => {
                let zone = things::at(&document.things, point, |_| true);
                self.selection = zone.map(Selection::of_thing).unwrap_or_default();
            }
            Work::Link(from) => self.link(from, point),
            Work::Point(place, number, false) if !stroke.has_moved => {
                path::tap(&mut self.edits.edit().things[place], number)
            }
            Work::Edge(edge) => {
                let tapped = resize::bounds_with(&document.tiles, edge, GROWTH);
                let dragged = stroke.bounds(&document.tiles).filter(|_| stroke.has_moved);
                self.resize(dragged.unwrap_or(tapped));
            }
            _ => {}
        }
        self.edits.finish();
    }

    /// Takes the stroke back.
    pub(super) fn cancel(&mut self) {
        if let Some(stroke) = self.stroke.take() {
            self.edits.cancel();
            if let Work::Move(selection) = stroke.work {
                self.selection = selection;
            }
        }
    }

    fn is_on_hero(&self, point: IVec2) -> bool {
        things::at(&self.document().things, point, is_hero).is_some()
    }

    /// A thing that has just been dropped in is selected if there is more to say about it.
    fn select_dropped(&mut self, stroke: &Stroke) {
        let (stamp, all) = (self.palette.in_hand(), &self.edits.document().things);
        let Stamp::Thing(model) = stamp else { return };
        let near = span(stroke.from, stroke.to).grown(TILE);
        let is_it = |it: &Thing| it.kind.name == model.kind.name && it.area.overlaps(near);
        if (stamp.stretches() || !stroke.has_moved)
            && (!model.kind.properties.is_empty() || links::can_link(model))
            && all.last().is_some_and(is_it)
        {
            self.selection = Selection::of_thing(all.len() - 1);
        }
    }
}
