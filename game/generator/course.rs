//! A level from its start to its end: the beats, the landings between them, and the prizes.

use std::collections::VecDeque;

use bb_engine::Kiss;
use bb_engine::prelude::*;

use super::barriers::lookout;
use super::canvas::{AIR, Backing, Canvas, WATER, field};
use super::hops::{self, Hop};
use super::ideas::{self, Beat};
use super::monsters::Home;
use super::pen::{Bed, HOTTEST, Pen};
use super::wish::{Amount, Difficulty, Shape, Wish};

/// The heat of the first and the last beat, by difficulty.
const HEAT: [(i32, i32); 5] = [(0, 0), (1, 2), (3, 5), (6, 7), (8, 9)];
/// The width of a landing with room for a flag, and of the ground at the end.
pub(crate) const LANDING: i32 = 5;
pub(crate) const FINISH: i32 = 13;
const GEMS: usize = 3;
/// The most of a prize that a number gives.
const MOST_PRIZES: usize = 12;

pub(crate) struct Course<'a> {
    pub pen: Pen<'a>,
    pub beats: VecDeque<Beat>,
    count: usize,
    /// What is added to every beat's heat.
    warmth: i32,
    /// The beats since the last flag.
    unsaved: usize,
    is_two_way: bool,
    has_key: bool,
}

impl<'a> Course<'a> {
    /// With at least `count` beats.
    pub(crate) fn new(
        wish: &'a Wish,
        backing: Backing,
        count: usize,
        warmth: i32,
        mut random: Kiss,
    ) -> Self {
        let beats = VecDeque::from(ideas::programme(wish, count, &mut random));
        let is_two_way = beats.iter().all(|beat| !beat.idea.is_one_way);
        let (count, pen) = (beats.len(), Pen::new(wish, backing, random));
        let has_key = !wish.allows("key") || Self::exit(wish) == "princess" && !wish.names("key");
        let mut course = Self { pen, beats, count, warmth, unsaved: 0, is_two_way, has_key };
        course.warm_up();
        course
    }

    fn exit(wish: &Wish) -> &'static str {
        let is_rescue = wish.names("princess") || !wish.allows("door") && wish.allows("princess");
        if is_rescue { "princess" } else { "door" }
    }

    fn warm_up(&mut self) {
        let (first, last) = HEAT[self.pen.wish.grade() as usize];
        let (done, all) = ((self.count - self.beats.len()) as i32, self.count as i32);
        self.pen.heat = (first + (last - first + 1) * done / all + self.warmth).clamp(0, HOTTEST);
    }

    /// An easy level forgives a missed jump, wherever there is ground to put under it.
    fn bed(&mut self) -> Bed {
        let (wish, pen) = (self.pen.wish, &mut self.pen);
        let can_flood = wish.allows("water") && pen.is_upright();
        let is_wet = wish.shape.is_wet() || wish.names("water");
        let soft =
            if can_flood && (is_wet || pen.random.chance(0.4)) { Bed::Water } else { Bed::Ground };
        let has_spikes = wish.allows("spike");
        match pen.backing {
            Backing::Islands => Bed::Void,
            _ if wish.names("lava") => Bed::Lava,
            _ if wish.names("flame") && has_spikes => Bed::Embers,
            _ if wish.names("spike") => Bed::Spikes,
            _ if wish.grade() <= Difficulty::Easy || is_wet && pen.heat < 6 => soft,
            Backing::Earth if !has_spikes || pen.heat < 6 || pen.random.chance(0.4) => Bed::Void,
            _ if has_spikes => Bed::Spikes,
            _ => soft,
        }
    }

    /// Whether the next beat is a row of footholds. An idea's set piece comes first, to show it,
    /// and then now and again, unless the level is hard or has few beats to spare.
    pub(crate) fn hops_next(&self) -> bool {
        let Some(beat) = self.beats.front() else { return false };
        let comes_again = self.beats.iter().skip(1).any(|it| it.idea.kinds == beat.idea.kinds);
        let is_keen = matches!(beat.idea.hop, Some(Hop::Hearth(_) | Hop::Lift));
        let is_shown = beat.turn % 3 == 0 && beat.twist.is_none() && comes_again;
        let is_plain =
            is_shown && (is_keen || self.pen.heat < 5 && self.pen.wish.shape != Shape::Tower);
        beat.idea.set_piece.is_none() || beat.idea.hop.is_some() && !is_plain
    }

    /// Draws the next beat, over its usual bed or another. Returns the height at which it ends, and
    /// the room that it needs over that.
    pub(crate) fn cross_over(&mut self, width: i32, lean: i32, bed: Option<Bed>) -> (i32, i32) {
        self.warm_up();
        let hops = self.hops_next();
        let Some(Beat { idea, twist, .. }) = self.beats.pop_front() else { return (0, 0) };
        self.pen.bed = bed.unwrap_or_else(|| self.bed());
        let rise = match idea.set_piece.filter(|_| !hops) {
            Some(set_piece) => {
                set_piece(&mut self.pen, width);
                0
            }
            None => {
                let sorts = Vec::from_iter(idea.hop.into_iter().chain(twist));
                hops::cross(&mut self.pen, &sorts, width, lean)
            }
        };
        let room = self.pen.room;
        self.pen.advance(width, rise);
        self.unsaved += 1;
        (rise, room)
    }

    /// Draws the next beat as wide as suits it, and returns that width.
    pub(crate) fn cross(&mut self, lean: i32) -> i32 {
        let width = self.pen.roll(20..25) + if self.hops_next() { self.pen.scale(0, 5) } else { 0 };
        let width = width + self.beats.front().map_or(0, |beat| beat.idea.stretch);
        self.cross_over(width, lean, None);
        width
    }

    /// Plain ground.
    pub(crate) fn flat(&mut self, width: i32) {
        if width > 0 {
            self.pen.ground(0..width, 0);
            self.pen.advance(width, 0);
        }
    }

    /// Ground with the hero on it, and whatever the sentence names that has no other place.
    pub(crate) fn start(&mut self, width: i32) {
        let pen = &mut self.pen;
        pen.thing(1, 0, "hero", "");
        pen.canvas.havens.push(pen.cell(1, 0));
        let kinds = ["sign", "lamp", "grass", "life", "shield"].into_iter();
        let shown =
            kinds.filter(|&kind| pen.wish.names(kind) || kind == "lamp" && is_lit(pen.wish));
        for (x, kind) in Vec::from_iter((2..).zip(shown)) {
            pen.thing(x, 0, kind, "");
        }
        self.flat(width);
    }

    /// Ground, with a flag if one is due.
    pub(crate) fn landing(&mut self, width: i32) {
        let wish = self.pen.wish;
        let is_often = wish.grade() >= Difficulty::Hard || wish.names("checkpoint");
        let is_first = self.pen.canvas.havens.len() == 1 && self.beats.len() <= 1;
        if self.unsaved >= if is_often || is_first { 1 } else { 2 } {
            self.flag(self.pen.cell(width / 2, 0));
        }
        let pen = &mut self.pen;
        let others = [
            ("lamp", is_lit(wish)),
            ("grass", wish.names("grass")),
            ("shield", wish.names("shield")),
        ];
        let places = (0..width).filter(|&x| x != width / 2);
        for (x, (kind, _)) in places.zip(others.into_iter().filter(|it| it.1)) {
            pen.thing(x, 0, kind, "");
        }
        pen.canvas.spare_perches.push(pen.cell(width - 1, 3));
        self.flat(width);
    }

    pub(crate) fn flag(&mut self, at: Cell) {
        if self.pen.wish.allows("checkpoint") {
            self.put(at, "checkpoint");
            self.pen.canvas.havens.push(at);
            self.unsaved = 0;
        }
    }

    /// A thing in the pen's gravity, at a cell of the canvas.
    fn put(&mut self, at: Cell, kind: &str) {
        let turn = field("gravity", self.pen.screen(Dir::Down));
        let symbol = self.pen.canvas.symbol(kind, &[&turn]);
        self.pen.canvas.set(at, symbol);
    }

    /// Counts a stretch that was no beat toward the next flag.
    pub(crate) fn passed(&mut self) {
        self.unsaved += 1;
    }

    pub(crate) fn needs_key(&self) -> bool {
        !self.has_key
    }

    /// Puts in the door's key, if it needs one. From there to the door, all can be crossed both ways.
    pub(crate) fn key(&mut self, at: Option<Cell>) {
        if let Some(at) = at.filter(|_| !self.has_key) {
            self.put(at, "key");
        }
        self.has_key = true;
    }

    /// Slopes or stairs, up or down.
    pub(crate) fn ramp(&mut self, rise: i32) {
        let pen = &mut self.pen;
        let (mut x, is_smooth) = (0, !pen.wish.style.built && pen.is_upright());
        for step in 0..rise.abs() {
            let y = if rise > 0 { step } else { -step - 1 };
            pen.ground(x..x + 1, y);
            if is_smooth {
                pen.slope(x, y, rise > 0);
            }
            // It is steepest in the middle, as a hill is.
            let is_gentle =
                !is_smooth || step == 0 || step + 2 == rise.abs() || pen.random.chance(0.2);
            let run = i32::from(is_gentle);
            pen.ground(x + 1..x + 1 + run, y + i32::from(rise > 0));
            x += 1 + run;
        }
        pen.room += 1;
        pen.advance(x, rise);
    }

    /// A hilltop whose edges keep a monster on it.
    pub(crate) fn crest(&mut self, width: i32) {
        let pen = &mut self.pen;
        pen.ground(0..width, 0);
        pen.ground(1..width - 1, 1);
        pen.turf(2..width - 2, 1, Home::Floor);
        pen.turf(2..width - 2, 5, Home::Air);
        pen.canvas.spare_perches.push(pen.cell(width / 2, 4));
        if pen.wish.names("grass") {
            [1, width - 2].into_iter().for_each(|x| pen.thing(x, 1, "grass", ""));
        }
        pen.room += 1;
        pen.advance(width, 0);
    }

    /// The way out, with its key on a lookout over it if that is still to come.
    pub(crate) fn finish(&mut self) {
        let pen = &mut self.pen;
        if pen.wish.names("door") && pen.wish.names("princess") {
            pen.thing(FINISH - 1, 0, "door", "");
        }
        pen.thing(FINISH - 3, 0, Self::exit(pen.wish), "");
        pen.canvas.spare_perches.extend([5, FINISH - 5].map(|x| pen.cell(x, 2)));
        if !self.has_key {
            let (x, y) = lookout(pen, 2);
            self.key(Some(self.pen.cell(x, y)));
        }
        self.flat(FINISH);
    }

    /// Whether the last beat is to lie between the door and its key, and be crossed both ways.
    pub(crate) fn doubles_back(&mut self) -> bool {
        let is_last = self.beats.len() == 1 && self.count > 2 && self.is_two_way && !self.has_key;
        let is_plain =
            self.pen.wish.grade() == Difficulty::Normal && Self::exit(self.pen.wish) == "door";
        is_last && is_plain && self.pen.random.chance(0.5)
    }

    /// The door, the last beat, and the key beyond it.
    pub(crate) fn double_back(&mut self) {
        self.pen.thing(1, 0, "door", "");
        self.flat(3);
        self.cross(2);
        self.key(Some(self.pen.cell(3, 0)));
        self.pen.canvas.spare_perches.push(self.pen.cell(3, 3));
        self.flat(LANDING + 1);
    }

    /// Fills in the backing, and spreads the prizes over the perches.
    pub(crate) fn into_canvas(self) -> Canvas {
        let Pen { mut canvas, wish, mut random, backing, .. } = self.pen;
        canvas.back(backing, &mut random);
        let count = |kind, usual: usize, given: usize| match wish.amount(kind) {
            _ if !wish.allows(kind) => 0,
            None => usual,
            Some(Amount::Some) => usual.max(1),
            Some(Amount::Many) => usual + 4,
            Some(Amount::Exactly(count)) => count.min(MOST_PRIZES).saturating_sub(given),
        };
        // A key that is missed has to be gone back for.
        let keys =
            if self.is_two_way && Self::exit(wish) == "door" { count("key", 0, 1) } else { 0 };
        let prizes = [('$', count("gem", GEMS, 0)), ('k', keys), ('+', count("life", 0, 1))];
        let prizes = Vec::from_iter(prizes.into_iter().flat_map(|(it, count)| vec![it; count]));

        let is_free = |canvas: &Canvas, at| matches!(canvas.get(at), Some(AIR | WATER));
        let mut perches = std::mem::take(&mut canvas.perches);
        perches.retain(|it| {
            is_free(&canvas, it.at) && it.step.is_none_or(|step| is_free(&canvas, step.0))
        });
        let taken = prizes.len().min(perches.len());
        for (at, &prize) in prizes[..taken].iter().enumerate() {
            let perch = &perches[(2 * at + 1) * perches.len() / (2 * taken)];
            canvas.set(perch.at, prize);
            perch.step.into_iter().for_each(|(at, ledge)| canvas.set(at, ledge));
        }
        let spare =
            Vec::from_iter(canvas.spare_perches.iter().copied().filter(|&at| is_free(&canvas, at)));
        spare.into_iter().zip(&prizes[taken..]).for_each(|(at, &prize)| canvas.set(at, prize));
        canvas
    }
}

fn is_lit(wish: &Wish) -> bool {
    wish.names("lamp") || wish.dark && wish.allows("lamp")
}
