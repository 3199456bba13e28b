//! What carries a session's packets.

use std::net::SocketAddr;

/// Sends and receives datagrams, as [`Udp`](crate::backend::udp::Udp) does. They may be lost, doubled
/// or out of order. Neither call may block.
pub trait Transport {
    /// Sends one packet, or loses it.
    fn send(&mut self, to: SocketAddr, packet: &[u8]);

    /// Puts the next packet that has come into `buffer`, and returns its sender and its length.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(SocketAddr, usize)>;
}
