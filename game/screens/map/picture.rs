//! Draws the map. What stands on it is put in front or behind by how far south it is.

use bb_engine::draw::{Depth, DrawList, Pen, Picture, Pose};
use bb_engine::prelude::*;

use super::WorldMap;
use super::land::{FALLS, Footing, Relief, STRIP, biome, luck};
use super::road::Step;
use super::sky::Daylight;
use crate::level::campaign;
use crate::screens::story::draw_bubble;
use crate::screens::{records, swing};
use crate::store::Lock;
use crate::view::SIZE;
use crate::view::lettering::{GOLD, INK, TEXT};

const SEA: Depth = Depth(-90);
const LAND: Depth = Depth(-80);
const ROAD: Depth = Depth(-70);
/// Over all that stands.
const MARKS: Depth = Depth(400);
/// A landmark stands this far behind its stop.
const SET_BACK: IVec2 = ivec2(0, -8);
/// How many landmarks each theme has.
const LANDMARKS: usize = 3;
/// A landmark differs from those of its theme among this many levels before it.
const NEIGHBOURS: usize = 4;
/// One wave, or now and then a boat, lies in each plot of the open sea.
const PLOT: IVec2 = ivec2(46, 22);
/// The Baron keeps this many levels ahead of the next one to win.
const LEAD: usize = 2;
/// From the top of the map over that level to his cage.
const HOVER: IVec2 = ivec2(-4, 58);

impl WorldMap {
    /// Where a level's stop is drawn.
    pub(super) fn stop_at(&self, place: usize) -> IVec2 {
        self.road.stops[place].at - IVec2::Y * biome(place).height
    }

    pub(super) fn step_at(&self, step: usize) -> IVec2 {
        let Step { at, leg, share, .. } = self.road.steps[step];
        let [from, to] = leg.map(|place| biome(place).height as f32);
        at - IVec2::Y * (from + (to - from) * Ease::CubicInOut.at(share)).round() as i32
    }

    pub(super) fn draw_all(&mut self, list: &mut DrawList) {
        list.begin(ivec2(self.scroll.round() as i32, 0), INK);
        let light = Daylight::at(self.scroll / (self.road.width - SIZE.x).max(1) as f32);
        let (near, tint) = (list.view().grown(STRIP), light.tint());
        let relief = Relief::under(list.view(), &self.road);
        light.draw(list, self.time);
        self.draw_sea(list, &relief, tint);
        self.draw_land(list, tint);
        self.draw_falls(list);
        self.draw_road(list, &relief, tint);
        for place in (0..self.road.stops.len()).filter(|&it| near.contains(self.road.stops[it].at))
        {
            self.draw_stop(list, place, tint);
        }
        self.draw_travellers(list);
    }

    fn mark(&self, list: &mut DrawList, tag: &str, luck: i32) -> Picture {
        list.sheets.picture("map_marks", tag, Ticks(self.time.0 + luck as u32))
    }

    fn draw_sea(&self, list: &mut DrawList, relief: &Relief, tint: Colour) {
        let view = list.view();
        for plot in (view.x / PLOT.x - 1..=view.right() / PLOT.x)
            .flat_map(|column| (3..view.h / PLOT.y).map(move |row| ivec2(column, row)))
        {
            let luck = luck(plot);
            let at = plot * PLOT + ivec2(luck % PLOT.x, luck / PLOT.x % PLOT.y - 8);
            if relief.is_open_sea(at) {
                let (tag, opacity) = if luck % 37 == 0 { ("boat", 1.0) } else { ("wave", 0.6) };
                let pose = Pose::new(self.mark(list, tag, luck), at);
                list.world(SEA).sprite(pose.tinted(tint).faded(opacity));
            }
        }
        for gull in 0..6 {
            let flown = self.time.0 as i32 / 3 + gull / 3 * 330 + gull % 3 * 13 - view.x;
            let sway = swing(self.time.0 as i32 + gull * 30, 200, 3.0);
            let at = ivec2(flown.rem_euclid(700) - 20, 34 + gull / 3 * 26 + gull % 3 * 5 + sway);
            let pose = Pose::new(self.mark(list, "gull", gull * 11), view.min() + at);
            list.world(Depth(0)).sprite(pose.tinted(tint));
        }
    }

    fn draw_land(&mut self, list: &mut DrawList, tint: Colour) {
        let (view, swell) = (list.view().grown(20), swing(self.time.0 as i32, 130, 4.0));
        for nth in view.x.max(0) / STRIP..=view.right() / STRIP {
            let strip = self.land.strip(nth, &self.road, &mut list.sheets);
            let pose = |picture| Pose::new(picture, ivec2(nth * STRIP, 0)).tinted(tint);
            list.world(SEA).sprite(pose(strip.surf).faded(0.4 + 0.1 * swell as f32));
            list.world(LAND).sprite(pose(strip.land));
            for prop in &strip.props {
                let pose = Pose::new(prop.picture, prop.foot).tinted(tint);
                list.world(Depth(prop.south)).sprite(pose);
            }
        }
    }

    /// They bubble only once the princess is home.
    fn draw_falls(&self, list: &mut DrawList) {
        let palace = list.sheets.picture("map_large", "palace", self.time);
        let falls = list.sheets.picture("map_falls", "idle", self.time);
        let pen = &mut list.world(Depth(FALLS.bottom() - 8));
        pen.picture(palace, FALLS.min() + ivec2(86, 12));
        pen.picture(falls, FALLS.min());
        for bubble in (0..16).filter(|_| self.quarry().is_none()) {
            let luck = luck(ivec2(bubble, 7));
            let age = (self.time.0 as i32 + luck) % 400;
            let drift = ivec2(luck % 90 - 45 + swing(age, 90, 3.0), -age * (3 + luck % 3) / 8);
            let radius = (2 + luck / 7 % 4).min(age / 6);
            draw_bubble(pen, FALLS.min() + ivec2(84, 80) + drift, radius);
        }
    }

    fn draw_road(&self, list: &mut DrawList, relief: &Relief, tint: Colour) {
        let view = list.view().grown(8);
        let steps = self.road.steps.iter().enumerate().step_by(2);
        for (nth, step) in steps.filter(|(_, step)| view.contains(step.at)) {
            let is_open = self.standing.is_open(step.leg[1]);
            let stones = step.leg.into_iter().rev().find_map(|place| match biome(place).ground {
                Footing::Afloat(_, stones) => Some(stones),
                Footing::Land(..) => None,
            });
            let tags: &[_] = match (relief.is_land(step.at), stones) {
                (true, _) if is_open => &["edge", "road"],
                (true, _) if nth % 4 == 0 => &["trail"],
                (false, Some(stones)) if nth % 4 == 0 => &[stones],
                (false, None) => &["plank"],
                _ => &[],
            };
            for (over, tag) in (0..).zip(tags) {
                let pose =
                    Pose::new(self.mark(list, tag, 999 - nth as i32 % 999), self.step_at(nth));
                list.world(Depth(ROAD.0 + over)).sprite(pose.tinted(tint));
            }
        }
    }

    fn draw_stop(&self, list: &mut DrawList, place: usize, tint: Colour) {
        let (pack, biome) = (campaign::pack(), biome(place));
        let (at, sea_level) = (self.stop_at(place), self.road.stops[place].at);
        if let Footing::Afloat(float, _) = biome.ground {
            let pose =
                Pose::new(list.sheets.picture("map_large", float, self.time), at + SET_BACK / 2);
            let shadow = pose.moved(sea_level - at + ivec2(4, 8)).scaled(vec2(0.9, 0.4));
            list.world(Depth(LAND.0 + 1)).sprite(shadow.silhouette(INK.faded(0.22)));
            list.world(Depth(sea_level.y - 10)).sprite(pose.tinted(tint));
        }

        let is_boss = pack.levels[place].is_boss;
        let sheet = list.sheets.get("map_landmarks");
        let lair = list.sheets.find_animation(sheet, &format!("{}_boss", biome.theme));
        let usual =
            list.sheets.animation(sheet, &format!("{}_{}", biome.theme, self.variant(place)));
        let picture = match is_boss && pack.is_finale(place) {
            true => list.sheets.picture("map_large", "tower", self.time),
            false => list.sheets.play(lair.filter(|_| is_boss).unwrap_or(usual), self.time),
        };
        let landmark = Pose::new(picture, at + SET_BACK);
        let shadow = landmark.moved(ivec2(3, 2)).scaled(vec2(1.0, 0.2));
        let (record, lock) = (self.standing.record(place), self.standing.lock(place));
        let disc = if record.is_some() { "won" } else { lock.map_or("open", |_| "shut") };
        let (disc, skull) = (self.mark(list, disc, 0), self.mark(list, "boss", 0));
        let pen = &mut list.world(Depth(sea_level.y - 9));
        pen.sprite(shadow.silhouette(INK.faded(0.25)));
        let halo = match Some(place) {
            here if here == Some(self.cursor) => GOLD,
            here if here == self.hovered => Colour::WHITE,
            _ => Colour::CLEAR,
        };
        haloed(pen, landmark.tinted(tint.mixed(Colour::WHITE, 0.6)), halo);
        pen.picture(disc, at);
        if is_boss && record.is_none() {
            pen.picture(skull, at);
        }

        let pen = &mut list.world(MARKS);
        if let Some(Lock::Gems { needs, .. }) = lock {
            let gem = pen.sheets().picture("hud", "gem", Ticks::ZERO);
            records::icon(pen, "lock", at - ivec2(7, 10));
            pen.picture(gem, at + ivec2(8, -8));
            pen.text(needs, at + ivec2(23, -5), TEXT);
        }
        if let Some(medal) = self.standing.medal(place) {
            records::medal(pen, medal, at + ivec2(9, -7));
        }
        let gems = record.map_or(0, |record| record.gems.len().min(3) as i32);
        let gem = pen.sheets().picture("map_marks", "gem", Ticks::ZERO);
        (0..gems).for_each(|nth| pen.picture(gem, at + ivec2(6 * nth - 3 * gems + 3, 9)));
    }

    /// Which of its theme's landmarks a level has.
    fn variant(&self, place: usize) -> usize {
        if self.road.stops[place].between.is_some() {
            return LANDMARKS - 1;
        }
        let is_alike = |&other: &usize| biome(other).theme == biome(place).theme;
        let alike = (place.saturating_sub(NEIGHBOURS)..place).filter(is_alike).count();
        let earlier = &campaign::pack().levels[1..=place];
        (alike + earlier.iter().filter(|level| level.world.is_some()).count()) % LANDMARKS
    }

    /// The level over which the Baron hovers, until he is beaten.
    fn quarry(&self) -> Option<usize> {
        let pack = campaign::pack();
        let furthest = pack.main_levels().rfind(|&it| self.standing.record(it).is_some());
        let next = furthest.map_or(pack.main_levels().next(), |won| pack.after(won))?;
        let onward = |&place: &usize| pack.after(place).filter(|_| !pack.levels[place].is_boss);
        std::iter::successors(Some(next), onward).take(LEAD + 1).last()
    }

    fn draw_travellers(&self, list: &mut DrawList) {
        let tag = if self.route.is_empty() { "idle" } else { "run" };
        let hero = Pose::new(list.sheets.picture("hero", tag, self.time), self.step_at(self.step));
        haloed(&mut list.world(MARKS), hero.mirrored(self.facing == Facing::Left), Colour::WHITE);
        if !self.standing.is_open(self.cursor) {
            let pointer = self.mark(list, "pointer", 0);
            list.world(MARKS).picture(pointer, self.stop_at(self.cursor) - ivec2(0, 6));
        }
        if let Some(place) = self.quarry() {
            let time = self.time.0 as i32;
            let aside = if campaign::pack().is_finale(place) { 56 } else { 0 };
            let sway = ivec2(swing(time, 260, 6.0), swing(time, 90, 2.0));
            let at = ivec2(self.road.stops[place].at.x + aside, 0) + HOVER + sway;
            let baron = Pose::new(self.mark(list, "baron", 0), at);
            list.world(MARKS).sprite(baron.mirrored(true));
        }
    }
}

/// Draws a sprite with a line round it.
fn haloed(pen: &mut Pen<'_>, pose: Pose<'_>, colour: Colour) {
    Dir::ALL.into_iter().for_each(|way| pen.sprite(pose.moved(way.vec()).silhouette(colour)));
    pen.sprite(pose);
}
