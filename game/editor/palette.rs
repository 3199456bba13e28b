//! All that can be put in a level, from the registry, and the few parts that are kept at hand.

use bb_engine::draw::{Align, Flips, Pen, Picture, Pose, RgbaImage};
use bb_engine::input::{Device, DeviceEvent, Key, Source};
use bb_engine::prelude::*;
use bb_engine::ui::{FOOTER, Panel, ToolState, Ui, baseline};

use super::stamp::Stamp;
use super::things::title;
use super::{Editor, bars, links, panels};
use crate::rules::{Placing, Thing, Value, layers};
use crate::view::lettering::THEME;
use crate::{authoring, level};

/// Each terrain's name in levels and in the palette, and its help. The first is also its picture's tag.
#[rustfmt::skip]
const TERRAIN: [[&str; 3]; 6] = [
    ["solid", "Ground", "Floor, wall and ceiling."],
    ["one_way", "Ledge", "The hero jumps up through it, and stands on top."],
    ["slope", "Slope", "It leans into the corner that it is put in. Elsewhere, flip or turn it."],
    ["ladder", "Ladder", "The hero climbs it, and its top is a ledge."],
    ["water", "Water", "The hero swims in it, and his air runs out."],
    ["dirt", "Dirt", "Ground that a bomb digs away."],
];
/// The parts that are at hand at first.
const AT_HAND: [&str; 10] = [
    "solid",
    "one_way",
    "water",
    "gem",
    "spike",
    "mummy",
    "spring",
    "platform",
    "checkpoint",
    "door",
];
const GROUPS: [&str; 5] = ["Terrain", "Basics", "Machines", "Switches", "Enemies"];
const BASICS: [&str; 9] =
    ["hero", "door", "princess", "key", "gem", "life", "shield", "checkpoint", "sign"];
/// The side of a part's button, how many go in a row, and the room for a group's name before them.
const SIDE: i32 = 26;
const COLUMNS: usize = 15;
const NAMES: i32 = 52;

/// Something that can be taken in hand.
pub(super) struct Part {
    pub stamp: Stamp,
    /// The name of its terrain or its kind.
    id: &'static str,
    pub name: String,
    pub help: &'static str,
    group: &'static str,
    /// Terrain has its picture in the editor's sheet.
    pub image: Option<RgbaImage>,
}

pub(super) struct Palette {
    pub parts: Vec<Part>,
    /// What the top bar holds: a part's place, and its stamp as it has been turned or picked up.
    pub slots: Vec<(usize, Stamp)>,
    /// The one that is in hand.
    pub slot: usize,
    /// The slots, from the one that was last in hand longest ago.
    by_use: Vec<usize>,
}

fn group_of(thing: &Thing) -> &'static str {
    let (kind, [_, goals, machines, switches, enemies]) = (thing.kind, GROUPS);
    let is_barrier = kind.placing == Placing::Fills && kind.layer == layers::SOLID;
    match kind.enemy {
        Some(_) => enemies,
        None if BASICS.contains(&kind.name) && thing.values().is_empty() => goals,
        None if links::can_send(thing) || is_barrier || thing.takes("color") => switches,
        None => machines,
    }
}

impl Palette {
    pub(super) fn new() -> Self {
        let terrain = TERRAIN.into_iter().map(|[id, name, help]| {
            let stamp = Stamp::Tile(level::terrain_named(id).expect("these names are terrain"));
            Part { stamp, id, name: name.into(), help, group: GROUPS[0], image: None }
        });
        let things = authoring::portraits().map(|(thing, image)| {
            let (id, help, group) = (thing.kind.name, thing.kind.help, group_of(&thing));
            let name = match thing.values() {
                [(_, Value::Choice(choice))] => format!("{}, {choice}", title(id)),
                _ => title(id),
            };
            Part { stamp: Stamp::Thing(thing), id, name, help, group, image: Some(image) }
        });
        let parts = Vec::from_iter(terrain.chain(things));
        let places =
            AT_HAND.into_iter().filter_map(|id| parts.iter().position(|part| part.id == id));
        let slots = places.map(|place| (place, parts[place].stamp.clone())).collect();
        Self { parts, slots, slot: 0, by_use: (0..AT_HAND.len()).rev().collect() }
    }

    pub(super) fn in_hand(&self) -> &Stamp {
        &self.slots[self.slot].1
    }

    pub(super) fn in_hand_mut(&mut self) -> &mut Stamp {
        &mut self.slots[self.slot].1
    }

    pub(super) fn part_in(&self, slot: usize) -> &Part {
        &self.parts[self.slots[slot].0]
    }

    pub(super) fn take_slot(&mut self, slot: usize) {
        self.slot = slot.min(self.slots.len() - 1);
        self.by_use.sort_by_key(|&it| it == self.slot);
    }

    pub(super) fn slot_beside(&self, way: i32) -> usize {
        (self.slot as i32 + way).rem_euclid(self.slots.len() as i32) as usize
    }

    /// Takes a stamp in hand. If nothing like it is at hand it takes the slot that has been unused for
    /// longest, so that the others keep their keys. The first keeps the ground.
    pub(super) fn take(&mut self, stamp: Stamp) {
        let place = self.place_of(&stamp);
        let stalest = self.by_use.iter().copied().find(|&slot| slot > 0).unwrap_or(0);
        self.take_slot(self.slots.iter().position(|slot| slot.0 == place).unwrap_or(stalest));
        self.slots[self.slot] = (place, stamp);
    }

    /// The part that is most like a stamp.
    fn place_of(&self, stamp: &Stamp) -> usize {
        let place = match stamp {
            Stamp::Thing(thing) => self.place_of_thing(thing),
            Stamp::Tile(tile) => self.parts.iter().position(|part| {
                let is_turned = |own: Tile| (0..4).any(|it| Tile { shape: own.shape.turned(it), ..own } == *tile);
                matches!(part.stamp, Stamp::Tile(own) if is_turned(own) || own.shape.is_slope() && tile.shape.is_slope())
            }),
        };
        place.unwrap_or(0)
    }

    pub(super) fn place_of_thing(&self, thing: &Thing) -> Option<usize> {
        self.parts.iter().rposition(|part| {
            let is_like = |own: &Thing| own.values().iter().all(|it| thing.values().contains(it));
            part.id == thing.kind.name && matches!(&part.stamp, Stamp::Thing(own) if is_like(own))
        })
    }
}

/// Draws a stamp in the middle of a box, as it is turned. What does not fit is cut off.
pub(super) fn draw(
    pen: &mut Pen<'_>,
    (palette, portraits): (&Palette, &[Option<Picture>]),
    stamp: &Stamp,
    area: Rect,
    opacity: f32,
) {
    let place = palette.place_of(stamp);
    let part = &palette.parts[place];
    let picture = portraits[place].unwrap_or_else(|| bars::icon(pen, part.id));
    let (is_mirrored, quarters) = match (stamp, &part.stamp) {
        (Stamp::Tile(tile), Stamp::Tile(own)) if own.shape.mirrored() == tile.shape => {
            (own != tile, 0)
        }
        (Stamp::Tile(tile), Stamp::Tile(own)) => {
            (false, (0..4).find(|&it| own.shape.turned(it) == tile.shape).unwrap_or(0))
        }
        (Stamp::Thing(thing), _) => {
            let sprite = thing.sprite();
            (sprite.facing == Facing::Left, sprite.down().quarters())
        }
        _ => (false, 0),
    };
    let picture = picture
        .flipped(Flips { horizontal: is_mirrored, ..Flips::NONE }.then(Flips::turned(quarters)));
    let window = Rect::around(picture.size() / 2, area.size());
    pen.sprite(Pose::new(picture.part(window), area.min()).faded(opacity));
    // A platform would be taken for a ledge.
    if matches!(stamp, Stamp::Thing(thing) if thing.kind.layer == layers::PLATFORM) {
        let style = THEME.outlined(THEME.accent.faded(opacity)).aligned(Align::Centre);
        pen.text("◀ ▶", area.centre() + ivec2(1, 4), style);
    }
}

/// The start of a part's name, as it is typed over the open palette.
pub(super) struct Search {
    typed: String,
    /// When the palette was opened, by a key that also types.
    opened: Ticks,
}

impl Search {
    pub(super) fn at(opened: Ticks) -> Self {
        Self { typed: String::new(), opened }
    }

    /// How far into a part's name it is found, at the start of a word.
    fn rank(&self, part: &Part) -> Option<usize> {
        let name = format!(" {}", part.name.to_lowercase().replace(',', ""));
        name.find(&format!(" {}", self.typed))
    }
}

impl Editor {
    /// Takes an event if the palette is open and it is part of typing a name.
    pub(super) fn search(&mut self, event: DeviceEvent) -> bool {
        let Some(panels::Panel::Palette(search)) = &mut self.panel else { return false };
        let before = search.typed.clone();
        match event {
            DeviceEvent::Typed(letter) if search.opened != self.time => {
                search.typed.extend(letter.to_lowercase())
            }
            DeviceEvent::Down(Source::Key(Key::Backspace)) => _ = search.typed.pop(),
            DeviceEvent::Down(Source::Key(Key::Space)) => return !before.is_empty(),
            DeviceEvent::Down(Source::Key(key)) => return key as u8 <= Key::Z as u8,
            _ => return false,
        }
        if self.palette.parts.iter().all(|part| search.rank(part).is_none()) {
            search.typed = before;
        }
        self.input.is_fresh = true;
        true
    }

    /// Every part, by its group. Returns whether one has been taken.
    pub(super) fn show_palette(&mut self, search: &Search, ui: &mut Ui<'_>) -> bool {
        let (palette, is_fresh) = (&self.palette, std::mem::take(&mut self.input.is_fresh));
        let (in_hand, art) = (palette.slots[palette.slot].0, (palette, &self.canvas.portraits[..]));
        let ranks = palette
            .parts
            .iter()
            .enumerate()
            .filter_map(|(place, part)| Some((search.rank(part)?, part.name.len(), place)));
        let best = ranks.min().filter(|_| !search.typed.is_empty()).map(|best| best.2);
        let in_hand = best.unwrap_or(in_hand);
        let (mut shown, mut taken) = (in_hand, None);
        let panel = Panel::new(NAMES + COLUMNS as i32 * SIDE + 24).dimming(0.6).top(2);
        ui.panel(panel, |ui| {
            ui.scroll(42, |ui| {
                for group in GROUPS {
                    let places = Vec::from_iter(
                        (0..palette.parts.len()).filter(|&it| palette.parts[it].group == group),
                    );
                    for (number, places) in places.chunks(COLUMNS).enumerate() {
                        let row = ui.row(SIDE);
                        let name = if number == 0 { group } else { "" };
                        ui.text(name, baseline(row), THEME.style(THEME.gauge));
                        for (x, &place) in (row.x + NAMES..).step_by(SIDE as usize).zip(places) {
                            if is_fresh && place == in_hand {
                                ui.focus_next();
                            }
                            let state = match search.rank(&palette.parts[place]) {
                                None => ToolState::Unavailable,
                                _ if place == in_hand => ToolState::On,
                                _ => ToolState::Ready,
                            };
                            let face = |pen: &mut Pen<'_>, area| {
                                draw(pen, art, &palette.parts[place].stamp, area, 1.0)
                            };
                            let button = ui.tool_button(Rect { x, w: SIDE, ..row }, state, face);
                            shown = if button.focused { place } else { shown };
                            taken = taken.or(button.chosen.then_some(place));
                        }
                    }
                }
            });
            let (row, part) = (ui.row(42), &palette.parts[shown]);
            ui.text(&part.name, row.min() + ivec2(0, 5), THEME.style(THEME.accent));
            bars::help(ui, part.help, Rect::new(row.x, row.y + 17, row.w, 24));
        });
        ui.footer("Take", "Back");
        if ui.controls().device() == Device::Keys {
            let words =
                if search.typed.is_empty() { "Type a name to find it" } else { &search.typed };
            let strip = Rect::new(8, ui.view().y - FOOTER, 0, FOOTER + 1);
            ui.text(
                words,
                baseline(strip),
                THEME.style(if best.is_some() { THEME.accent } else { THEME.quiet }),
            );
        }
        if let Some(place) = taken {
            ui.play(THEME.sounds.confirm);
            self.palette.take(self.palette.parts[place].stamp.clone());
            self.take_slot(self.palette.slot);
            self.say_part();
        }
        taken.is_some()
    }

    /// Tells what the part in hand does, which a finger has no way to hover for.
    pub(super) fn say_part(&mut self) {
        let part = self.palette.part_in(self.palette.slot);
        let first = part.help.split_inclusive(". ").next().unwrap_or_default();
        self.say(format!("{}: {}", part.name, bars::plain(first)));
    }
}
