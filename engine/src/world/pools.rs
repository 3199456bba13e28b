//! Behaviours, kept side by side with the others of their type.
//!
//! No behaviour but a large one has an allocation of its own. One is lifted out of its row for the
//! length of a hook, so that the hook can have the whole world. That is done by code made for its
//! type, in which the move is a few registers.

use std::any::{Any, TypeId, type_name};
use std::borrow::BorrowMut;

use hashbrown::HashMap;
use serde::Serialize;

use super::store::Turn;
use super::{Behaviour, Game, SpriteId, World};
use crate::hash::{self, Hasher};
use crate::memory::{make_room, prefetch, put};

/// A behaviour of more bytes than this is boxed, so that lifting it copies only a pointer.
const LARGEST_IN_A_ROW: usize = 128;

type AnyRows = dyn Any + Send + Sync;
type Hook<'h, G> = &'h mut dyn FnMut(&mut dyn Behaviour<G>, &mut World<G>);

/// Where a sprite's behaviour is.
#[derive(Clone, Copy, Default)]
struct Address {
    pool: u32,
    row: u32,
}

/// A behaviour as a row holds it: itself, or in a box.
trait Held<B>: BorrowMut<B> + From<B> + Clone + Send + Sync + 'static {}

impl<B, H: BorrowMut<B> + From<B> + Clone + Send + Sync + 'static> Held<B> for H {}

/// A row is empty while it is free, or while one of its hooks runs.
type Rows<H> = Vec<Option<H>>;

/// What needs the type of a pool's behaviours.
struct Methods<G: Game> {
    take_turns: fn(&mut World<G>, Address, Turn, usize) -> usize,
    meet: fn(&mut World<G>, Address, SpriteId, SpriteId, bool),
    run: fn(&mut World<G>, Address, Hook<'_, G>),
    prefetch: fn(&AnyRows, &[Address], u32),
    clone: fn(&AnyRows) -> Box<AnyRows>,
    hash: fn(&AnyRows, u32, &mut Hasher),
    clear: fn(&mut AnyRows, u32),
}

struct Pool<G: Game> {
    rows: Box<AnyRows>,
    methods: &'static Methods<G>,
    free: Vec<u32>,
    len: u32,
    /// The bytes that a row takes, with its box.
    row_bytes: usize,
    /// The hash of its type's name.
    type_hash: u64,
}

impl<G: Game> Clone for Pool<G> {
    fn clone(&self) -> Self {
        Self { rows: (self.methods.clone)(&*self.rows), free: self.free.clone(), ..*self }
    }
}

#[derive(Clone)]
pub(super) struct Pools<G: Game> {
    pools: Vec<Pool<G>>,
    by_type: HashMap<TypeId, u32>,
    /// By slot.
    addresses: Vec<Address>,
}

impl<G: Game> Default for Pools<G> {
    fn default() -> Self {
        Self { pools: Vec::new(), by_type: HashMap::new(), addresses: Vec::new() }
    }
}

impl<G: Game> Pools<G> {
    #[inline]
    pub fn insert<B: Behaviour<G> + Clone + Serialize>(&mut self, id: SpriteId, behaviour: B) {
        if const { size_of::<B>() <= LARGEST_IN_A_ROW } {
            self.insert_as::<B, B>(id, behaviour);
        } else {
            self.insert_as::<B, Box<B>>(id, behaviour);
        }
    }

    pub fn remove(&mut self, id: SpriteId) {
        let Address { pool, row } = self.addresses[id.slot()];
        let Pool { rows, methods, free, .. } = &mut self.pools[pool as usize];
        (methods.clear)(&mut **rows, row);
        free.push(row);
    }

    pub fn get<B: 'static>(&self, id: SpriteId) -> Option<&B> {
        let Address { pool, row } = self.addresses[id.slot()];
        let rows = &*self.pools[pool as usize].rows;
        if const { size_of::<B>() <= LARGEST_IN_A_ROW } {
            rows.downcast_ref::<Rows<B>>()?[row as usize].as_ref()
        } else {
            rows.downcast_ref::<Rows<Box<B>>>()?[row as usize].as_deref()
        }
    }

    /// Starts bringing some sprites' behaviours into the cache, so that the waits for them overlap.
    pub fn prefetch<const N: usize>(&self, ids: [SpriteId; N]) {
        let addresses = ids.map(|id| self.addresses[id.slot()]);
        // A bit for each pool that has been asked. Far pools share one, which only costs a prefetch.
        let mut asked = 0_u64;
        for Address { pool, .. } in addresses {
            if asked >> (pool % 64) & 1 == 0 {
                asked |= 1 << (pool % 64);
                let Pool { rows, methods, .. } = &self.pools[pool as usize];
                (methods.prefetch)(&**rows, &addresses, pool);
            }
        }
    }

    /// Adds a sprite's behaviour to a hash, with its type.
    #[inline]
    pub fn add_to(&self, id: SpriteId, hasher: &mut Hasher) {
        let Address { pool, row } = self.addresses[id.slot()];
        let pool = &self.pools[pool as usize];
        hasher.add(&pool.type_hash);
        (pool.methods.hash)(&*pool.rows, row, hasher);
    }

    /// The bytes that a clone takes, leaving out what behaviours allocate themselves.
    pub fn footprint(&self) -> usize {
        let rows = self
            .pools
            .iter()
            .map(|pool| pool.len as usize * pool.row_bytes + size_of_val(&pool.free[..]));
        rows.sum::<usize>() + size_of_val(&self.pools[..]) + size_of_val(&self.addresses[..])
    }

    #[inline]
    fn insert_as<B: Behaviour<G> + Serialize, H: Held<B>>(&mut self, id: SpriteId, behaviour: B) {
        let known = self.by_type.get(&TypeId::of::<B>()).copied();
        let pool = known.unwrap_or_else(|| self.add_pool::<B, H>());
        let address = self.assign(id, pool);
        let rows = self.rows::<H>(address);
        put(rows, address.row as usize, Some(behaviour.into()), || None);
    }

    fn assign(&mut self, id: SpriteId, pool: u32) -> Address {
        let Pool { free, len, .. } = &mut self.pools[pool as usize];
        let address =
            Address { pool, row: free.pop().unwrap_or_else(|| std::mem::replace(len, *len + 1)) };
        put(&mut self.addresses, id.slot(), address, Address::default);
        address
    }

    #[cold]
    fn add_pool<B: Behaviour<G> + Serialize, H: Held<B>>(&mut self) -> u32 {
        let methods = const {
            &Methods {
                take_turns: take_turns::<G, B, H>,
                meet: |world, address, me, other, begins| {
                    lift::<G, B, H>(world, address, |behaviour, world| {
                        if begins {
                            behaviour.touch_begin(me, other, world);
                        }
                        behaviour.touch(me, other, world);
                    });
                },
                run: |world, address, hook| {
                    lift::<G, B, H>(world, address, |behaviour, world| hook(behaviour, world))
                },
                prefetch: |rows, addresses, pool| {
                    let rows = rows.downcast_ref::<Rows<H>>().expect(TYPED);
                    let own = addresses.iter().filter(|address| address.pool == pool);
                    own.filter_map(|address| rows.get(address.row as usize)).for_each(prefetch);
                },
                clone: |rows| Box::new(rows.downcast_ref::<Rows<H>>().expect(TYPED).clone()),
                hash: |rows, row, hasher| {
                    let held = &rows.downcast_ref::<Rows<H>>().expect(TYPED)[row as usize];
                    held.iter().for_each(|held| hasher.add::<B>(held.borrow()));
                },
                clear: |rows, row| {
                    rows.downcast_mut::<Rows<H>>().expect(TYPED)[row as usize] = None
                },
            }
        };
        let boxed = if size_of::<B>() > LARGEST_IN_A_ROW { size_of::<B>() } else { 0 };
        let (rows, row_bytes) = (Box::new(Rows::<H>::new()), size_of::<Option<H>>() + boxed);
        let type_hash = hash::of(&type_name::<B>()).0;
        self.push_pool(
            TypeId::of::<B>(),
            Pool { rows, methods, free: Vec::new(), len: 0, row_bytes, type_hash },
        )
    }

    fn push_pool(&mut self, of: TypeId, pool: Pool<G>) -> u32 {
        let number = self.pools.len() as u32;
        make_room(&mut self.pools, 1);
        self.pools.push(pool);
        self.by_type.insert(of, number);
        number
    }

    #[inline(always)]
    fn rows<H: 'static>(&mut self, address: Address) -> &mut Rows<H> {
        self.pools[address.pool as usize].rows.downcast_mut().expect(TYPED)
    }

    #[inline(always)]
    fn find(&self, id: SpriteId) -> (&'static Methods<G>, Address) {
        let address = self.addresses[id.slot()];
        (self.pools[address.pool as usize].methods, address)
    }
}

const TYPED: &str = "a pool's methods are made for its rows";

#[inline(always)]
fn lift<G: Game, B, H: Held<B>>(
    world: &mut World<G>,
    address: Address,
    hook: impl FnOnce(&mut B, &mut World<G>),
) {
    if let Some(mut held) = world.behaviours.rows::<H>(address)[address.row as usize].take() {
        hook(held.borrow_mut(), world);
        world.behaviours.rows::<H>(address)[address.row as usize] = Some(held);
    }
}

/// Sprites of one type mostly come one after another, and then one look at the pool both puts a
/// behaviour back and lifts the next.
fn take_turns<G: Game, B: Behaviour<G>, H: Held<B>>(
    world: &mut World<G>,
    mut address: Address,
    mut turn: Turn,
    end: usize,
) -> usize {
    let mut lifted = world.behaviours.rows::<H>(address)[address.row as usize].take();
    loop {
        if let Some(held) = &mut lifted {
            held.borrow_mut().update(turn.id, world);
        }
        // One that only passes the call on to another with no update may not do so next time.
        if world.hooks.idler.is_some() && world.hooks.idler.take() == Some(TypeId::of::<B>()) {
            world[turn.id].updates = false;
        }
        let (number, addresses) = (turn.number + 1, &world.behaviours.addresses[..]);
        let row = |id: SpriteId| {
            addresses.get(id.slot()).filter(|next| next.pool == address.pool).map(|next| next.row)
        };
        let next = world.store.plain_turn(number, end, world.tick, row);
        let rows = world.behaviours.rows::<H>(address);
        rows[address.row as usize] = lifted;
        let Some((id, row)) = next else { return number };
        lifted = rows[row as usize].take();
        (address.row, turn) = (row, Turn { number, id });
    }
}

/// These run a hook of a sprite that is alive or lingering. The caller sees that no other is under way.
impl<G: Game> World<G> {
    /// Runs `update` in this turn, and in as many of those that follow before `end` as need nothing
    /// else. Returns the first turn that it has left alone.
    #[inline(always)]
    pub(super) fn take_turns(&mut self, turn: Turn, end: usize) -> usize {
        let (methods, address) = self.behaviours.find(turn.id);
        (methods.take_turns)(self, address, turn, end)
    }

    /// Runs `touch`, after `touch_begin` if the pair `begins`.
    #[inline(always)]
    pub(super) fn meet(&mut self, me: SpriteId, other: SpriteId, begins: bool) {
        let (methods, address) = self.behaviours.find(me);
        (methods.meet)(self, address, me, other, begins);
    }

    #[inline]
    pub(super) fn lift(
        &mut self,
        me: SpriteId,
        hook: impl FnOnce(&mut dyn Behaviour<G>, &mut Self),
    ) {
        let ((methods, address), mut hook) = (self.behaviours.find(me), Some(hook));
        (methods.run)(self, address, &mut |behaviour, world| {
            hook.take().into_iter().for_each(|hook| hook(behaviour, world));
        });
    }
}
