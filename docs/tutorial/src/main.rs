use bb_engine::arcade::prelude::*;
use bb_engine::{names, tiled};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");
const FOX: Layer = Layer::new(1);
const THINGS: Layer = Layer::new(2);

#[derive(Clone, serde::Serialize)]
struct Coin;

impl Behaviour<Score> for Coin {
    fn touch(&mut self, me: SpriteId, _fox: SpriteId, world: &mut World<Score>) {
        world.state.0 += 1;
        world.emit(Effect::Sound("coin"));
        world.kill(me);
    }
}

#[derive(Clone, Default, serde::Serialize)]
struct Gate {
    open: bool,
}

impl Behaviour<Score> for Gate {
    fn notice(&mut self, me: SpriteId, notice: Notice<()>, world: &mut World<Score>) {
        if matches!(notice, Notice::Died(_)) && world.count_kind("coin") == 0 {
            self.open = true;
            world[me].play("open");
        }
    }

    fn touch(&mut self, _me: SpriteId, _fox: SpriteId, world: &mut World<Score>) {
        if self.open {
            world.emit(Effect::Win("Home!"));
        }
    }
}

fn populate(map: &tiled::Map) -> Result<World<Score>, Failure> {
    let tiles = map.tile_map(tiled::terrain)?.with_walls(&[Dir::Left, Dir::Right]);
    let mut world = World::new(Score(0), tiles, 0);
    world.matrix.touch(FOX, THINGS);
    for object in map.objects() {
        let body = |kind, layer| Sprite::standing(kind, object.bounds, 10, 12).on(layer);
        match &*object.class {
            "fox" => world.spawn(body("fox", FOX).at_depth(1), Jumper::default()),
            "coin" => world.spawn(body("coin", THINGS), Coin),
            "gate" => world.spawn(body("gate", THINGS), Gate::default()),
            other => {
                let cause = names::unknown("class", other, ["fox", "coin", "gate"]);
                return Err(object.class_origin.error(cause).into());
            }
        };
    }
    let gate = world.find("gate").ok_or("the map has no gate")?;
    for coin in world.find_all("coin").collect::<Vec<_>>() {
        world.observe(gate, coin);
    }
    Ok(world)
}

fn game() -> Result<Arcade<Score>, Failure> {
    Ok(Arcade::from_map("Fox run", Folder(ASSETS.into()), "maps/hill.tmx", populate)?
        .help("Gather the coins to open the gate.")
        .hud(|world| format!("Coins {}", world.state.0))
        .follow("fox"))
}

#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Best(Option<Ticks>);

impl Save for Best {
    const NAME: &str = "best";
}

fn main() -> Result<(), Failure> {
    let arcade = game()?.menus("fox-run").music("hill").on_win(|world, store| {
        let (time, Best(best)) = (world.tick(), store.get_mut());
        format!("Time {time}, best {}", best.insert(best.unwrap_or(time).min(time)))
    });
    arcade.run()
}

/// The score after these moves, and whether the fox got home.
#[cfg(test)]
fn play(moves: &[(u32, Buttons)]) -> Result<(Score, bool), Failure> {
    let mut world = populate(&tiled::Map::load(&Folder(ASSETS.into()), "maps/hill.tmx")?)?;
    let mut home = false;
    for &(ticks, held) in moves {
        for _ in 0..ticks {
            world.step(held);
            home |= world.events().contains(&Effect::Win("Home!"));
        }
    }
    Ok((world.state, home))
}

#[test]
fn the_gate_lets_the_fox_home_only_with_every_coin() -> Result<(), Failure> {
    let (run, leap) = (RIGHT.into(), RIGHT | JUMP);
    let hasty = [(45, run), (20, leap), (150, run)];
    assert_eq!(play(&hasty)?, (Score(2), false));
    let thorough = [(45, run), (20, leap), (25, run), (20, leap), (100, run)];
    assert_eq!(play(&thorough)?, (Score(3), true));
    Ok(())
}

#[test]
fn any_tick_can_be_rolled_back() -> Result<(), Failure> {
    let buttons = bb_engine::input::Replay::random(&[LEFT, RIGHT, JUMP], Ticks(600), 1);
    Ok(bb_engine::sync_test(game()?.world().clone(), &buttons)?)
}
