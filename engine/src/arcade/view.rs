//! The picture of an arcade's world: its camera, its painters and the effects that are playing.

use super::any_world::AnyWorld;
use super::map_art::{MapArt, MapPlace};
use crate::app::{Context, USUAL_VIEW};
use crate::draw::{Camera, Colour, Depth, DrawList, FloatingText};
use crate::geom::{IVec2, Rect, Vec2};
use crate::time::Ticks;

/// Behind every sprite of a usual depth.
pub(super) const SCENERY: Depth = Depth(-100);
const EFFECTS: Depth = Depth(100);
const USUAL_BACKGROUND: Colour = Colour::hex(0x14101f);
/// Only drawing finds that an effect has ended, so one that is never drawn is dropped at this age.
const LONGEST_EFFECT: Ticks = Ticks::seconds(60.0);

type Draw = Box<dyn FnMut(&AnyWorld, &mut DrawList)>;
type CameraHook = Box<dyn FnMut(&AnyWorld, &mut Camera)>;
type Room = Box<dyn Fn(&AnyWorld) -> MapPlace>;

pub(super) enum Painter {
    Own(Draw),
    Hud(Draw),
    /// With what names the map's file, if that changes.
    Map(Box<MapArt>, Option<Room>),
}

pub(super) struct View {
    pub camera: Camera,
    /// The kind of sprite that the camera follows.
    pub followed: Option<&'static str>,
    /// Whether it follows all of that kind, or the oldest.
    pub frames_all: bool,
    /// How many older ones are passed over, if there are enough. Over a network each player follows one.
    pub seat: usize,
    pub camera_hooks: Vec<CameraHook>,
    pub texts: FloatingText,
    pub background: Colour,
    /// With no files, sprites are boxes and nothing is heard.
    pub is_plain: bool,
    /// Whether a painter draws the tiles.
    pub has_scenery: bool,
    /// Where the followed sprite was last seen, and after how many changes of room.
    last_seen: IVec2,
    room: u32,
    painters: Vec<Painter>,
    /// Each sheet that is being played once, with its place and its age.
    showing: Vec<(&'static str, Vec2, Ticks)>,
}

impl View {
    pub(crate) fn new() -> Self {
        Self {
            camera: Camera::new(USUAL_VIEW),
            followed: None,
            frames_all: false,
            seat: 0,
            camera_hooks: Vec::new(),
            texts: FloatingText::default(),
            background: USUAL_BACKGROUND,
            is_plain: false,
            has_scenery: false,
            last_seen: USUAL_VIEW / 2,
            room: 0,
            painters: Vec::new(),
            showing: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, painter: Painter) {
        self.has_scenery |= matches!(painter, Painter::Map(..));
        self.painters.push(painter);
    }

    pub(crate) fn show(&mut self, sheet: &'static str, at: Vec2) {
        self.showing.push((sheet, at, Ticks::ZERO));
    }

    pub(crate) fn maps(&mut self) -> impl Iterator<Item = &mut MapArt> {
        self.painters.iter_mut().filter_map(|painter| match painter {
            Painter::Map(art, _) => Some(&mut **art),
            _ => None,
        })
    }

    /// Shows a world that does not follow from the last.
    pub(crate) fn cut_to(&mut self, world: &AnyWorld) {
        self.showing.clear();
        self.texts.clear();
        self.room = world.room_changes();
        self.aim(world, Camera::snap);
    }

    /// Lets a tick pass, and returns whether the room has changed.
    pub(crate) fn tick(&mut self, world: &AnyWorld) -> bool {
        let is_new_room = self.room != world.room_changes();
        if is_new_room {
            self.cut_to(world);
        }
        self.showing.retain_mut(|(.., age)| {
            age.count_up();
            *age < LONGEST_EFFECT
        });
        self.texts.step();
        self.aim(world, Camera::follow);
        is_new_room
    }

    fn aim(&mut self, world: &AnyWorld, turn: fn(&mut Camera, IVec2)) {
        let (bounds, followed) = (world.tiles().bounds(), self.followed);
        self.camera.bounds = Some(bounds).filter(|bounds| followed.is_some() && !bounds.is_empty());
        self.camera_hooks.iter_mut().for_each(|direct| direct(world, &mut self.camera));
        let Some(kind) = followed else {
            let middle = self.camera.wanted_size() / 2;
            return turn(&mut self.camera, middle);
        };
        let boxes = world.boxes(kind);
        let middle = if self.frames_all {
            self.camera.frame(boxes)
        } else {
            boxes.take(self.seat + 1).last().map(Rect::centre)
        };
        self.last_seen = middle.unwrap_or(self.last_seen);
        turn(&mut self.camera, self.last_seen);
    }

    pub(crate) fn draw(
        &mut self,
        world: &AnyWorld,
        has_hud: bool,
        list: &mut DrawList,
        context: &Context,
    ) {
        let mut background = self.background;
        for painter in &mut self.painters {
            if let Painter::Map(map, room) = painter {
                map.refresh(
                    room.as_ref().map(|room| room(world)),
                    context.files(),
                    &mut list.sheets,
                );
                background = map.background.filter(|_| room.is_some()).unwrap_or(background);
            }
        }
        world.begin_frame(list, &self.camera, background);
        for painter in &mut self.painters {
            match painter {
                Painter::Hud(_) if !has_hud => {}
                Painter::Own(draw) | Painter::Hud(draw) => draw(world, list),
                Painter::Map(map, _) => {
                    map.art.iter().for_each(|art| art.draw(&mut list.world(SCENERY), world.tick()));
                }
            }
        }
        if !self.has_scenery {
            list.world(SCENERY).tile_shapes(world.tiles());
        }
        world.draw_sprites(list, self.is_plain);
        self.showing.retain(|&(sheet, at, age)| draw_effect(sheet, at, age, list));
        list.floating_text(&self.texts, EFFECTS);
    }
}

/// Returns false once it has ended.
fn draw_effect(sheet: &str, at: Vec2, age: Ticks, list: &mut DrawList) -> bool {
    let sheet = list.sheets.get(sheet);
    let animation = list.sheets.animation(sheet, "idle");
    let is_playing = age < list.sheets.length(animation);
    if is_playing {
        let picture = list.sheets.play(animation, age);
        list.world(EFFECTS).picture(picture, at.as_ivec2());
    }
    is_playing
}
