//! What part of the world is in view.

use glam::{BVec2, DVec2};

use super::motion::{checked, unmade};
use crate::geom::{IVec2, Rect, Vec2, Viewport, ivec2, vec2};
use crate::limits::within_limits;
use crate::time::Ticks;
use crate::tween::{Ease, Tween};

/// Pixels of look-ahead gained for each pixel that the target pushes the dead zone.
const LEAD_RATE: f64 = 0.6;
/// How far, in pixels, the view may be from its exact place. A target on whole pixels runs up to one
/// pixel behind its own exact place, so with this much play the view can copy its very steps.
const PLAY: f64 = 0.99;
/// Nearer than this to its goal, in pixels, the camera has arrived.
const ARRIVED: f64 = 0.2;
/// The part of the view, on each side of the middle, that the target never leaves.
const KEPT_WITHIN: f64 = 0.4;
/// A step of more than this fraction of the view is a cut, and is not drawn as motion.
const CUT: i32 = 4;
/// What is left of a shake after a tick.
const SHAKE_DECAY: f32 = 0.85;
/// The part of the way to its goal that the zoom covers in a tick, and the share that is near enough.
const ZOOM_STIFFNESS: f32 = 0.08;
const ZOOM_ARRIVED: f32 = 0.004;
/// The most of the view that framed targets take up. The rest is for the dead zone and the look-ahead.
const FRAMED: f32 = 0.6;
const ROOM_SLIDE: Ticks = Ticks(24);

/// Follows a target smoothly, on whole pixels, and without making it jitter on the screen.
///
/// ```
/// use bb_engine::draw::Camera;
/// use bb_engine::geom::{Rect, ivec2};
///
/// let mut camera = Camera::new(ivec2(480, 270));
/// camera.bounds = Some(Rect::new(0, 0, 4000, 270));
/// camera.snap(ivec2(40, 200));
/// assert_eq!(camera.corner(), ivec2(0, 0));
/// (40..1000).for_each(|x| camera.follow(ivec2(x, 200)));
/// assert!(camera.view().contains(ivec2(1000, 200)));
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    /// The width and height of the box in which the target moves without moving the view, in pixels of
    /// the screen.
    pub dead_zone: IVec2,
    /// How far the view comes to lead a target that keeps going one way, in pixels on each axis.
    pub look_ahead: IVec2,
    /// The part of the way to its goal that the view covers in a tick, on each axis. 1 is rigid.
    pub stiffness: Vec2,
    /// The view stays inside these. Where they are smaller than the view, they are centred in it.
    pub bounds: Option<Rect>,
    /// Parts of the world to stay inside, in place of `bounds`. The view keeps to one for as long as
    /// the target is in it or in no other, and then slides to the first that holds the target.
    pub rooms: Vec<Rect>,
    /// How many pixels of the screen one of the world is to be wide. The view eases to it.
    pub zoom: f32,
    /// How far [`Self::frame`] may zoom out. At first it is 0.5.
    pub least_zoom: f32,
    shown_zoom: f32,
    /// The greatest zoom that shows all of what is framed.
    fitting_zoom: f32,
    room: Option<Rect>,
    /// How far the view is from its place on its way from the last room, and for how long it has gone.
    slide: (Tween<Vec2>, Ticks),
    /// The size of the view on the screen, and in the world.
    screen: IVec2,
    size: IVec2,
    /// The middle of the dead zone.
    focus: IVec2,
    lead: DVec2,
    /// The top left corner before rounding, and after.
    exact: DVec2,
    steady: IVec2,
    /// The target, and how far it and the view went in the last tick.
    target: IVec2,
    target_step: IVec2,
    step: IVec2,
    shake: f32,
    jolt: IVec2,
    random: fastrand::Rng,
}

impl Camera {
    /// A camera at the origin for a view of this size, tuned for a side view.
    pub fn new(size: IVec2) -> Self {
        Self {
            dead_zone: ivec2(size.x / 20, size.y / 5),
            look_ahead: ivec2(size.x / 8, 0),
            stiffness: vec2(0.12, 0.12),
            bounds: None,
            rooms: Vec::new(),
            zoom: 1.0,
            least_zoom: 0.5,
            shown_zoom: 1.0,
            fitting_zoom: f32::INFINITY,
            room: None,
            slide: (Vec2::ZERO.into(), Ticks::ZERO),
            screen: size,
            size,
            focus: size / 2,
            lead: DVec2::ZERO,
            exact: DVec2::ZERO,
            steady: IVec2::ZERO,
            target: size / 2,
            target_step: IVec2::ZERO,
            step: IVec2::ZERO,
            shake: 0.0,
            jolt: IVec2::ZERO,
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Centres the view on `target` at its full zoom and stops any shake, as at the start of a level.
    pub fn snap(&mut self, target: IVec2) {
        self.show_zoom(self.wanted_zoom());
        (self.room, self.slide.0) = (self.room_of(target), Vec2::ZERO.into());
        self.focus = within_limits(target);
        self.steady = self.confined(self.focus - self.size / 2);
        self.exact = self.steady.as_dvec2();
        (self.target, self.target_step, self.step) = (self.focus, IVec2::ZERO, IVec2::ZERO);
        (self.lead, self.shake, self.jolt) = (DVec2::ZERO, 0.0, IVec2::ZERO);
    }

    /// Moves on by one tick. `target` is a whole-pixel point of the sprite as it is drawn.
    pub fn follow(&mut self, target: IVec2) {
        let target = within_limits(target);
        self.ease_zoom();
        self.keep_to_room(target);
        let in_world = |size: IVec2| within_limits(size).as_dvec2() / f64::from(self.shown_zoom);
        let (slack, most) = (
            in_world(self.dead_zone).as_ivec2().max(IVec2::ZERO) / 2,
            in_world(self.look_ahead).abs(),
        );
        let pushed = self.focus.clamp(target - slack, target + slack) - self.focus;
        self.focus += pushed;
        self.lead = (self.lead + pushed.as_dvec2() * LEAD_RATE).clamp(-most, most);

        let wish = self.focus + within_limits(self.lead.round().as_ivec2()) - self.size / 2;
        let goal = self.confined(wish);
        let gap = goal.as_dvec2() - self.exact;
        let eased = self.exact + gap * self.stiffness.max(Vec2::ZERO).min(Vec2::ONE).as_dvec2();
        let eased = DVec2::select(gap.abs().cmplt(DVec2::splat(ARRIVED)), goal.as_dvec2(), eased);
        let centred = (target - self.size / 2).as_dvec2();
        let leash = (self.size.as_dvec2() * KEPT_WITHIN).abs().floor();
        let (least, most) = self.range();
        self.exact =
            eased.clamp(centred - leash, centred + leash).clamp(least.as_dvec2(), most.as_dvec2());

        let in_step = self.steady + IVec2::select(goal.cmpeq(wish), pushed, IVec2::ZERO);
        let (low, high) = ((self.exact - PLAY).ceil(), (self.exact + PLAY).floor());
        let steady = in_step.clamp(low.as_ivec2(), high.as_ivec2());
        let step = steady - std::mem::replace(&mut self.steady, steady);
        let is_cut = step.abs().cmpgt(self.size / CUT).any();
        self.step = if is_cut { IVec2::ZERO } else { step };
        self.target_step = target - std::mem::replace(&mut self.target, target);

        let swing = |random: &mut fastrand::Rng| {
            let length = (self.shake * (0.5 + random.f32() / 2.0)).round() as i32;
            if random.bool() { length } else { -length }
        };
        self.jolt = ivec2(swing(&mut self.random), swing(&mut self.random));
        self.shake *= SHAKE_DECAY;
    }

    /// Has the view zoom out as far as it must to show all these boxes, until the next call. It returns
    /// their middle, to [`follow`](Self::follow) or [`snap`](Self::snap) to.
    pub fn frame(&mut self, targets: impl IntoIterator<Item = Rect>) -> Option<IVec2> {
        let all = targets.into_iter().reduce(Rect::union);
        let fit = |all: Rect| self.screen.as_vec2() * FRAMED / all.size().max(IVec2::ONE).as_vec2();
        self.fitting_zoom = all.map_or(f32::INFINITY, |all| fit(all).min_element());
        all.map(Rect::centre)
    }

    /// The zoom that the view has come to so far.
    pub fn shown_zoom(&self) -> f32 {
        self.shown_zoom
    }

    /// The way between the screen's pixels and the world's.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.corner(), self.screen, self.shown_zoom)
    }

    /// The size that the view will have in the world when it has zoomed.
    pub(crate) fn wanted_size(&self) -> IVec2 {
        Viewport::new(IVec2::ZERO, self.screen, self.wanted_zoom()).view().size()
    }

    fn wanted_zoom(&self) -> f32 {
        Viewport::checked(self.zoom).min(Viewport::checked(self.fitting_zoom.max(self.least_zoom)))
    }

    fn ease_zoom(&mut self) {
        let (shown, wanted) = (self.shown_zoom, self.wanted_zoom());
        let is_near = (wanted - shown).abs() < wanted * ZOOM_ARRIVED;
        self.show_zoom(if is_near { wanted } else { shown + (wanted - shown) * ZOOM_STIFFNESS });
    }

    /// Zooms about the middle of the view.
    fn show_zoom(&mut self, zoom: f32) {
        if std::mem::replace(&mut self.shown_zoom, zoom) != zoom {
            let size = Viewport::new(IVec2::ZERO, self.screen, zoom).view().size();
            let shift = (std::mem::replace(&mut self.size, size) - size) / 2;
            self.move_to(self.confined(self.steady + shift));
        }
    }

    fn room_of(&self, target: IVec2) -> Option<Rect> {
        self.rooms.iter().copied().find(|room| room.contains(target))
    }

    fn keep_to_room(&mut self, target: IVec2) {
        self.slide.1.count_up();
        let last = self.room.filter(|room| self.rooms.contains(room));
        let room = last.filter(|room| room.contains(target)).or(self.room_of(target)).or(last);
        if std::mem::replace(&mut self.room, room) != room {
            let from = self.steady + self.slid(0.0);
            self.move_to(self.confined(target - self.size / 2));
            let way = Tween::new((from - self.steady).as_vec2(), Vec2::ZERO, ROOM_SLIDE);
            self.slide = (way.eased(Ease::QuadInOut), Ticks::ZERO);
        }
    }

    fn slid(&self, lag: f32) -> IVec2 {
        self.slide.0.before(self.slide.1, lag).round().as_ivec2()
    }

    /// Moves the view in a way that is no step of its own.
    fn move_to(&mut self, corner: IVec2) {
        self.exact += (corner - std::mem::replace(&mut self.steady, corner)).as_dvec2();
    }

    /// Shakes the view by up to this many pixels, dying away. A stronger shake is not weakened.
    pub fn shake(&mut self, pixels: f32) {
        self.shake = self.shake.max(pixels).min(self.size.y as f32);
    }

    /// The point of the world at the view's top left corner, for [`DrawList::begin`].
    ///
    /// [`DrawList::begin`]: super::DrawList::begin
    pub fn corner(&self) -> IVec2 {
        self.corner_at(0.0)
    }

    /// The corner as it was this part of a tick ago, for a frame with a [lag].
    ///
    /// [lag]: super::DrawList::set_lag
    pub fn corner_at(&self, lag: f32) -> IVec2 {
        let (least, most) = self.range();
        let steady = self.steady - self.unmade(checked(lag));
        let shaken = steady + self.jolt;
        // A jolt that would show what is outside the bounds goes the other way, if there is room.
        let outside: BVec2 = self.confined(shaken).cmpne(shaken) & least.cmplt(most);
        IVec2::select(outside, self.confined(steady - self.jolt), shaken) + self.slid(checked(lag))
    }

    /// The part of the last step that is still to come. Were it rounded by itself, a target that goes
    /// the same way would go to and fro on the screen, so the view takes its pixels when the target does.
    fn unmade(&self, lag: f32) -> IVec2 {
        let (own, target) = (self.step, self.target_step);
        let along = own.signum().cmpeq(target.signum()) & target.cmpne(IVec2::ZERO);
        let share = (own.as_vec2() / target.as_vec2()).min(Vec2::ONE);
        let shared = (unmade(target, lag).as_vec2() * share).round().as_ivec2();
        let beyond = own.signum() * (own.abs() - target.abs()).max(IVec2::ZERO);
        IVec2::select(along, shared + unmade(beyond, lag), unmade(own, lag))
    }

    /// The part of the world that is in view.
    pub fn view(&self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y).moved(self.corner())
    }

    fn confined(&self, corner: IVec2) -> IVec2 {
        let (least, most) = self.range();
        corner.clamp(least, most)
    }

    /// The least and the greatest top left corner.
    fn range(&self) -> (IVec2, IVec2) {
        let Some(bounds) = self.room.or(self.bounds) else { return (IVec2::MIN, IVec2::MAX) };
        let room = bounds.size() - self.size;
        let least = bounds.min() + room.min(IVec2::ZERO) / 2;
        (least, least + room.max(IVec2::ZERO))
    }
}
