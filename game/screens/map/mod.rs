//! The world map, on which a level of the campaign is chosen.

mod card;
mod land;
mod picture;
mod road;
mod sky;

use bb_engine::app::{Context, Go, Music, Scene};
use bb_engine::draw::DrawList;
use bb_engine::input::{DeviceEvent, Key, Mouse, Pad};
use bb_engine::prelude::*;
use bb_engine::ui::{Command, Gesture, Gestures, Ui};

use self::land::Land;
use self::road::Road;
use super::level::{LevelScene, Origin};
use super::shortcut::Shortcut;
use super::{ghosts, story};
use crate::level::campaign;
use crate::store::Standing;
use crate::view::lettering::THEME;
use crate::view::{self, SIZE};

/// The share of the way to where it is wanted that the view goes in a tick.
const EASING: f32 = 0.12;
/// A notch of the wheel scrolls by this many pixels.
const NOTCH: i32 = 60;
/// A press that moves further than this many pixels drags the map.
const SLOP: i32 = 6;
/// The hero takes another step in each tick for every so many that are left.
const HURRY: usize = 50;
/// What can be pointed at of a level, from its stop.
const TARGET: Rect = Rect::new(-30, -52, 60, 66);

/// The campaign as a land that the hero walks through.
pub struct WorldMap {
    road: Road,
    land: Land,
    list: Option<DrawList>,
    standing: Standing,
    /// The level that the card is of. The hero goes there if it is open.
    cursor: usize,
    hovered: Option<usize>,
    /// The step of the road that he is on, and those that he has yet to take, the last first.
    step: usize,
    route: Vec<usize>,
    facing: Facing,
    /// The left edge of the view, and where that is heading.
    scroll: f32,
    wanted_scroll: i32,
    gestures: Gestures,
    /// Where the press in hand last was, and whether it has dragged the map.
    press: Option<(IVec2, bool)>,
    time: Ticks,
}

impl WorldMap {
    /// With the hero setting out from the level in one place for that in another.
    pub(super) fn new(from: usize, to: usize, context: &Context) -> Self {
        let road = Road::of(campaign::pack());
        let mut map = Self {
            step: road.stops[from].step,
            road,
            land: Land::default(),
            list: Some(view::draw_list()),
            standing: Standing::in_campaign(&context.store),
            cursor: from,
            hovered: None,
            route: Vec::new(),
            facing: Facing::Right,
            scroll: 0.0,
            wanted_scroll: 0,
            gestures: Gestures::default(),
            press: None,
            time: Ticks::ZERO,
        };
        map.point_at(from);
        map.scroll = map.wanted_scroll as f32;
        map.point_at(to);
        map
    }

    /// The place in the campaign of the level that the card is of.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// Where on the screen the level in a place is, or would be if the view were wider.
    pub fn on_screen(&self, place: usize) -> IVec2 {
        self.stop_at(place) - ivec2(self.scroll.round() as i32, 0)
    }

    fn point_at(&mut self, place: usize) {
        let stop = self.road.stops[place];
        self.cursor = place;
        self.scroll_to(stop.at.x - SIZE.x / 2);
        if self.standing.is_open(place) {
            self.route = self.road.route(self.step, stop.step);
        }
    }

    fn scroll_to(&mut self, left: i32) {
        self.wanted_scroll = left.min(self.road.width - SIZE.x).max(0);
    }

    /// Of two levels that overlap there, it is the one whose stop is nearer.
    fn level_at(&self, pixel: IVec2) -> Option<usize> {
        let x = pixel.x + self.scroll as i32;
        let places = 0..self.road.stops.len();
        places
            .filter(|&place| (self.road.stops[place].at.x - x).abs() < TARGET.w)
            .filter(|&place| TARGET.moved(self.on_screen(place)).contains(pixel))
            .min_by_key(|&place| self.on_screen(place).distance_squared(pixel))
    }

    fn move_to(&mut self, place: usize, context: &mut Context) {
        self.point_at(place);
        context.audio.play(THEME.sounds.moved);
    }

    fn enter(&self, context: &mut Context) -> Go {
        let (place, is_open) = (self.cursor, self.standing.is_open(self.cursor));
        context.audio.play(if is_open { THEME.sounds.confirm } else { THEME.sounds.refuse });
        if is_open { LevelScene::open(move || LevelScene::of_campaign(place)) } else { Go::Stay }
    }

    /// That of the first prompt, which is for the story, or the second, for the ghosts.
    fn open_card(&self, prompt: usize, context: &mut Context) -> Go {
        let place = self.cursor;
        match prompt {
            0 => story::menu(place, context),
            _ if !self.standing.is_open(place) => Go::Stay,
            _ => ghosts::menu(campaign::pack().clone(), place, Origin::Campaign(place), context),
        }
    }

    /// A click or a tap on a level puts the cursor there, and another plays it.
    fn follow(&mut self, gesture: Gesture, context: &mut Context) -> Option<Go> {
        match (gesture, self.press) {
            (Gesture::Hover(at), _) => {
                self.hovered = self.level_at(at).filter(|_| at.y < card::TOP)
            }
            (Gesture::Press(at, Mouse::Left), _) => self.press = Some((at, false)),
            (Gesture::Drag(at), Some((last, drags))) if drags || (at - last).x.abs() > SLOP => {
                self.scroll_to(self.scroll.round() as i32 - (at - last).x);
                (self.scroll, self.press) = (self.wanted_scroll as f32, Some((at, true)));
            }
            (Gesture::Release, Some((at, has_dragged))) => {
                self.press = None;
                match self.level_at(at).filter(|_| !has_dragged)? {
                    place if place == self.cursor => return Some(self.enter(context)),
                    place => self.move_to(place, context),
                }
                self.hovered = None;
            }
            (Gesture::Cancel, _) => self.press = None,
            _ => {}
        }
        None
    }
}

/// What opens the list of the story's scenes.
const STORY: Shortcut = Shortcut(Key::T, Pad::RightShoulder);

impl Scene for WorldMap {
    fn fills_view(&self) -> bool {
        true
    }

    fn own_list(&mut self) -> Option<&mut DrawList> {
        self.list.as_mut()
    }

    fn draw(&mut self, _: &mut DrawList, _: &Context) {
        let Some(mut list) = self.list.take() else { return };
        self.draw_all(&mut list);
        self.list = Some(list);
    }

    fn music(&self) -> Music<'_> {
        Music::Tune("title")
    }

    fn shown(&mut self, _: &mut Context) {
        (self.gestures, self.press, self.hovered) = Default::default();
    }

    fn event(&mut self, event: DeviceEvent, context: &mut Context) -> Option<Go> {
        if let DeviceEvent::Wheel(notches) = event {
            self.scroll_to(self.wanted_scroll + (notches.x + notches.y).clamp(-9, 9) * NOTCH);
        }
        let is_pressed = |shortcut: Shortcut| shortcut.is_pressed(event, context.controls());
        if let Some(prompt) = [STORY, ghosts::SHORTCUT].into_iter().position(is_pressed) {
            return Some(self.open_card(prompt, context));
        }
        let gesture = self.gestures.hear(event, |at| at.y < card::TOP)?;
        self.follow(gesture, context)
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.idle(context);
        Go::Stay
    }

    fn idle(&mut self, _: &mut Context) {
        self.time.count_up();
        self.scroll += (self.wanted_scroll as f32 - self.scroll) * EASING;
        let from = self.road.steps[self.step].at;
        for _ in 0..=self.route.len() / HURRY {
            self.step = self.route.pop().unwrap_or(self.step);
        }
        let onward = (self.road.steps[self.step].at - from).x;
        self.facing = Facing::of(onward as f32).filter(|_| onward.abs() > 1).unwrap_or(self.facing);
    }

    fn ui(&mut self, ui: &mut Ui<'_>, context: &mut Context) -> Go {
        let way = Dir::ALL.into_iter().find(|&way| ui.take(Command::Move(way)));
        if let Some(place) = way.and_then(|way| self.road.beside(self.cursor, way)) {
            self.move_to(place, context);
        }
        self.totals(ui);
        self.card(ui);
        let if_open = |words| if self.standing.is_open(self.cursor) { words } else { "" };
        let clicked = ui.prompts(&[
            (STORY.prompt(ui.controls()), "Story"),
            (ghosts::SHORTCUT.prompt(ui.controls()), if_open("Ghosts")),
            (Command::Confirm.into(), if_open("Play")),
            (Command::Back.into(), "Back"),
        ]);
        match clicked {
            Some(prompt @ 0..2) => self.open_card(prompt, context),
            _ if ui.take(Command::Confirm) => self.enter(context),
            _ if ui.back() => Go::Back.with_transition(),
            _ => Go::Stay,
        }
    }
}
