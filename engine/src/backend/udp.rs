//! The socket of a game over the network, and the addresses that players type.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};

use crate::netplay::Transport;

/// A UDP socket that never blocks. It is closed when it is dropped.
#[derive(Debug)]
pub struct Udp(UdpSocket);

impl Udp {
    /// One that listens at an address, for a host.
    pub fn listen(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    /// One on any free port, for a guest of `host`. If that is this machine, no other can reach it.
    pub fn towards(host: SocketAddr) -> io::Result<Self> {
        let own: IpAddr = match (host.is_ipv4(), host.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::listen((own, 0).into())
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Transport for Udp {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        // A network that stays down is found by the session's timeout.
        _ = self.0.send_to(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(SocketAddr, usize)> {
        match self.0.recv_from(buffer) {
            Ok((length, from)) => Some((from, length)),
            Err(fault) if fault.kind() == io::ErrorKind::WouldBlock => None,
            // Windows fails a read for a packet that is too long, or for one that it could not deliver.
            // Others may wait behind it, so it is given as an empty one.
            Err(_) => Some(((Ipv4Addr::UNSPECIFIED, 0).into(), 0)),
        }
    }
}

/// A machine and a port, as a player types them.
#[derive(Debug, PartialEq)]
pub struct Address(pub String, pub u16);

impl Address {
    /// Reads a name or a number of a machine, with or without a port. With `default_machine`, a port
    /// alone will do. The error is for the player to read.
    pub fn parse(text: &str, default_machine: Option<&str>, port: u16) -> Result<Self, String> {
        let (text, usual_port) = (text.trim(), port.to_string());
        let bare = |it: &'_ str| it.trim().trim_start_matches('[').trim_end_matches(']').to_owned();
        let is_number = |it: &str| it.chars().all(|letter| letter.is_ascii_digit());
        // The keyboard on the screen has no colon.
        let halves = text.rsplit_once(':').or(text.rsplit_once(' '));
        let (machine, port) = match (halves, default_machine) {
            (None, Some(machine)) if !text.is_empty() && is_number(text) => (machine.into(), text),
            (Some((machine, port)), _) if bare(text).parse::<IpAddr>().is_err() => {
                (bare(machine), port.trim())
            }
            _ => (bare(text), &*usual_port),
        };
        let machine = default_machine.filter(|_| machine.is_empty()).map_or(machine, String::from);
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "-._".contains(letter);
        let is_name = machine.chars().all(is_in_name) && !machine.split('.').all(is_number);
        if !is_name && machine.parse::<IpAddr>().is_err() {
            return Err(format!(
                "An address looks like 192.168.1.20 or 192.168.1.20:{usual_port}."
            ));
        }
        let port = port.parse().ok().filter(|&port| port > 0);
        Ok(Self(machine, port.ok_or("A port is a number from 1 to 65535.")?))
    }

    /// Looks a name up, which can take seconds. IPv4 is preferred, as that is what a host listens on.
    pub fn resolve(&self) -> Result<SocketAddr, String> {
        let found = (&*self.0, self.1).to_socket_addrs().into_iter().flatten();
        found.min_by_key(SocketAddr::is_ipv6).ok_or(format!("No machine is called {}.", self.0))
    }
}
