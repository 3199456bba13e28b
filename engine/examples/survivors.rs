//! A twin-stick arena for one or two. A crowd of 5,000 imps is one [`Swarm`], and the stars that are
//! cast at it are another. `--record FILE` keeps a round, and `--replay FILE` shows it again.
//! With the Cargo feature `netplay`, its title can host or join a game.

use bb_engine::{arcade::prelude::*, platformer::EightWay};

static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/examples/assets");
const WITCH: Layer = Layer::new(1);
const IMP: Layer = Layer::new(2);
const GOLD: Colour = Colour::hex(0xffe873);
const MOST_IMPS: u32 = 5000;
const DAWN: Ticks = Ticks::seconds(120.0);
/// The answer to the level-up menu. It comes in a tick's input, so replays and peers have it too.
const UPGRADE: InputValue = InputValue(0);
const UPGRADES: &[&str] = &["Two more stars", "Hotter stars", "Stars pierce once more", "A heart"];

#[derive(Clone, Default, serde::Serialize)]
pub(crate) struct Night {
    pub imps: SwarmId,
    pub stars: SwarmId,
    pub kills: u32,
    pub wounds: u32,
    pub level: u32,
    /// How often each of [`UPGRADES`] has been taken.
    pub taken: [u32; 4],
}

impl Game for Night {
    type Message = ();
    type Event = Effect;
}

impl Night {
    fn hearts(&self) -> u32 {
        (8 + self.taken[3]).saturating_sub(self.wounds)
    }
}

#[derive(Clone, serde::Serialize)]
struct Witch {
    player: Player,
    legs: EightWay,
    safe_for: Ticks,
}

impl Behaviour<Night> for Witch {
    fn update(&mut self, me: SpriteId, world: &mut World<Night>) {
        let input = world.input_of(self.player);
        if input.left() {
            world.kill(me);
            return;
        }
        self.safe_for.count_down();
        self.legs.advance(me, input.direction(MOVE), world);
        let at = world[me].rect().middle();
        let aim = input.aim(at).unwrap_or(self.legs.heading());
        world[me].face(aim.x);
        world[me].play(if input.direction(MOVE) == Vec2::ZERO { "idle" } else { "run" });
        if world.tick().0.is_multiple_of(6) {
            let Night { stars, taken: [more, _, pierce, _], .. } = world.state;
            for nth in -(1 + more as i32)..=1 + more as i32 {
                let way = heading((nth as f32 + world.random.unit() - 0.5) * 0.16).rotate(aim);
                let star = Member::new(at + way * 4.0, way * 4.0).lasting(Ticks(30));
                world.swarms[stars].spawn(star.with_value(pierce));
            }
        }
    }

    /// A bite costs a heart, and clears some room.
    fn swarm_hit(&mut self, me: SpriteId, _: SwarmHit, world: &mut World<Night>) {
        if !self.safe_for.is_running() {
            (self.safe_for, world.state.wounds) = (Ticks(60), world.state.wounds + 1);
            let centre = world[me].rect().middle();
            world.swarms[world.state.imps].remove_in(Circle { centre, radius: 48.0 });
            let squash = Tween::new(vec2(1.7, 0.5), Vec2::ONE, Ticks(40)).eased(Ease::ElasticOut);
            world.style(me).scale(squash).flash(Colour::WHITE, Ticks(20));
            world.emit(Effect::Show("ward", centre));
            world.emit(Effect::Sound("bite"));
            world.emit(Effect::Shake(3.0));
        }
    }
}

fn summon(world: &mut World<Night>, player: Player, at: IVec2) {
    let mut sprite = Sprite::new("witch", Rect::around(at, ivec2(8, 10))).on(WITCH).at_depth(2);
    sprite.look.sheet = ["witch", "warlock"][usize::from(player.0 % 2)].into();
    world.spawn(sprite, Witch { player, legs: EightWay::new(1.4), safe_for: Ticks(60) });
}

/// Lets imps out, more and tougher as the night goes on.
fn tomb(me: SpriteId, world: &mut World<Night>) {
    let (tick, imps) = (world.tick().0, world.state.imps);
    let (count, wanted) = (world.swarms[imps].len() as u32, 60 + tick / 4 + tick * tick / 6000);
    if count < MOST_IMPS && world.random.chance(wanted.saturating_sub(count) as f32 / 64.0) {
        let imp = Member::new(world[me].rect().middle(), heading(world.random.unit() * 6.3));
        world.swarms[imps].spawn(imp.with_value(8 + tick / 150));
        world.style(me).rotation(Tween::new(0.2, 0.0, Ticks(30)).eased(Ease::ElasticOut));
    }
}

/// A star's value is how many more imps it can pierce, and an imp's is its health.
fn burn(world: &mut World<Night>, star: &mut Member, imp: &mut Member) {
    let damage = 5 + 4 * world.state.taken[1] + world.random.range(0..5) as u32;
    (imp.value, imp.vel) = (imp.value.saturating_sub(damage), imp.vel + star.vel * 0.6);
    world.emit(Effect::Number(
        damage as i32,
        imp.at,
        [Colour::WHITE, GOLD][usize::from(imp.value == 0)],
    ));
    if imp.value == 0 {
        imp.remove();
        world.state.kills += 1;
    }
    match star.value.checked_sub(1) {
        // It comes out behind the imp, or it would meet the same one in the next tick.
        Some(left) => (star.value, star.at) = (left, imp.at + star.vel * 2.5),
        None => star.remove(),
    }
}

fn rules(_: SpriteId, world: &mut World<Night>) {
    for (player, input) in world.players() {
        if input.joined() && player != Player::FIRST {
            let friend = world.find("witch").map(|witch| world[witch].rect().centre());
            summon(world, player, friend.unwrap_or(world.tiles.bounds().centre()));
        }
        let is_owed = world.state.taken.iter().sum::<u32>() < world.state.level;
        let choice = input.value(UPGRADE).filter(|_| is_owed);
        if let Some(taken) = choice.and_then(|nth| world.state.taken.get_mut(nth as usize)) {
            *taken += 1;
        }
    }
    let Night { stars, imps, kills, level, .. } = world.state;
    world.each_member_hit(stars, imps, burn);
    if world.state.kills > kills && world.tick().0.is_multiple_of(3) {
        world.emit(Effect::Sound("singe"));
    }
    if world.state.hearts() == 0 {
        world.emit(Effect::Lose("The imps have you"));
    } else if world.tick() >= DAWN {
        world.emit(Effect::Win("Dawn!"));
    } else if kills >= 20 * (level + 1).pow(2) + 3 * level.pow(3) {
        world.state.level += 1;
        world.emit(Effect::Sound("level_up"));
        world.emit(Effect::Ask(UPGRADE, "Level up! Choose a gift.", UPGRADES));
    }
}

pub(crate) fn arcade() -> Result<Arcade<Night>, Failure> {
    let yard = include_str!("assets/levels/survivors.txt");
    let mut world = World::from_text(Night::default(), yard, |world, _, cell| {
        Some(world.spawn_with(Sprite::standing("tomb", cell, 12, 14), tomb))
    })?;
    world.matrix.touch(WITCH, IMP);
    world.state.imps = world.add_swarm(Swarm::new("imp", 7, 7).on(IMP).chasing("witch", 0.6));
    world.state.stars = world.add_swarm(Swarm::new("star", 3, 3).at_depth(1));
    world.spawn_with(Sprite::unseen("rules"), rules);
    summon(&mut world, Player::FIRST, ivec2(512, 320));

    Ok(Arcade::new("Survivors", FILES.clone(), world)
        .view(ivec2(640, 360))
        .help("Live until dawn. WASD or the left stick moves, and the mouse or the right stick aims.\nA second pad joins in. R rewinds.")
        .aiming()
        .players(2)
        .rewind(Ticks::seconds(10.0))
        .tiles("yard")
        .music("vigil")
        .frame("witch")
        .zoom_of(|world| if world.tick() < Ticks::seconds(30.0) { 2.0 } else { 1.0 })
        .hud(|world| {
            let (night, left) = (&world.state, DAWN.0.saturating_sub(world.tick().0) / 60);
            let (hearts, imps) = ("♥".repeat(night.hearts() as usize), world.swarms[night.imps].len());
            format!("{hearts}\nDawn in {left}   Level {}   Imps {imps}", night.level + 1)
        }))
}

#[cfg(feature = "window")]
fn main() -> Result<(), Failure> {
    let arcade = arcade()?.menus("bb-survivors");
    #[cfg(feature = "netplay")]
    let arcade = arcade.netplay(Netplay::new("survivors", env!("CARGO_PKG_VERSION")));
    match &Vec::from_iter(std::env::args().skip(1))[..] {
        [flag, file] if flag == "--record" => arcade.record(file).run(),
        [flag, file] if flag == "--replay" => arcade.play_back(file)?.run(),
        [] => arcade.run(),
        _ => Err("survivors takes `--record FILE`, `--replay FILE` or nothing".into()),
    }
}
