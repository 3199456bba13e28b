//! A bad line between a guest and a host on 127.0.0.1.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Each way, in milliseconds: 100, and up to 30 of jitter, which also puts packets out of order.
const DELAY: std::ops::RangeInclusive<u64> = 100..=130;
const LOSS: f32 = 0.05;

/// It runs until it is dropped.
pub struct Relay {
    pub address: SocketAddr,
    lost: Arc<AtomicUsize>,
}

impl Relay {
    pub fn to(host: SocketAddr) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let relay = Self { address: socket.local_addr().unwrap(), lost: Arc::default() };
        let lost = Arc::downgrade(&relay.lost);
        std::thread::spawn(move || {
            let (mut guest, mut held, mut buffer) = (None, Vec::new(), [0; 4096]);
            let mut chance = fastrand::Rng::with_seed(7);
            while let Some(lost) = lost.upgrade() {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    guest = if from == host { guest } else { Some(from) };
                    let to = if from == host { guest.unwrap() } else { host };
                    let due = Instant::now() + Duration::from_millis(chance.u64(DELAY));
                    if chance.f32() < LOSS {
                        lost.fetch_add(1, Ordering::Relaxed);
                    } else {
                        held.push((due, to, buffer[..length].to_vec()));
                    }
                }
                for (_, to, packet) in held.extract_if(.., |it| it.0 <= Instant::now()) {
                    _ = socket.send_to(&packet, to);
                }
            }
        });
        relay
    }

    pub fn lost(&self) -> usize {
        self.lost.load(Ordering::Relaxed)
    }
}
