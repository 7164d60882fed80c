//! The socket, serial port or pipe that frames are sent down.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::serial::Serial;
use super::usb::{self, Address};
use crate::stream::{Protocol, Target, adalight};
use crate::usb::{Connection, Request};

/// How often to check on a receiver that is still starting.
const POLL_EVERY: Duration = Duration::from_millis(20);

/// A callback that is told why frames have stopped getting through, and `None` when they do so again.
pub type StatusCallback = Box<dyn Fn(Option<String>) + Send>;

pub struct Link {
    target: Target,
    wire: Wire,
    report: StatusCallback,
    is_down: bool,
    frame: Vec<u8>,
    sent_at: Instant,
    /// When to send the frame again, or to try again if the receiver was not ready for it.
    resend_at: Instant,
}

enum Wire {
    /// The socket is not connected, since a refusal would then make a later packet fail.
    Udp {
        protocol: Protocol,
        socket: UdpSocket,
        address: SocketAddr,
        frames_sent: u64,
    },
    Serial(Serial),
    /// A board, which is greeted again after an error.
    Board(Address, Option<Connection>),
    Stdout,
}

impl Link {
    pub fn open(target: &Target, report: StatusCallback) -> Result<Self> {
        let wire = Wire::open(target).with_context(|| format!("cannot reach {target}"))?;
        let target = target.clone();
        Ok(Self {
            target,
            wire,
            report,
            is_down: false,
            frame: Vec::new(),
            sent_at: Instant::now(),
            resend_at: Instant::now(),
        })
    }

    /// Waits until the receiver can take frames. Returns the interruption, if one comes first.
    pub fn wait_until_ready<T>(&mut self, interruptions: &Receiver<T>) -> Result<Option<T>> {
        while !self.wire.is_ready().with_context(|| format!("cannot reach {}", self.target))? {
            if let Ok(interruption) = interruptions.recv_timeout(POLL_EVERY) {
                return Ok(Some(interruption));
            }
        }
        Ok(None)
    }

    /// Sends a frame, or keeps it for [`hold`](Self::hold) to send if the receiver is still starting.
    /// Only a pipe can fail, since any other receiver may come back.
    pub fn send(&mut self, frame: Vec<u8>) -> io::Result<()> {
        self.frame = frame;
        self.resend()
    }

    fn resend(&mut self) -> io::Result<()> {
        let sent = match self.wire.is_ready() {
            Ok(true) => self.wire.send(&self.frame),
            Ok(false) => {
                self.resend_at = Instant::now() + POLL_EVERY;
                return Ok(());
            }
            Err(error) => Err(error),
        };
        self.sent_at = Instant::now();
        self.resend_at = self.sent_at + self.target.resend_every();
        if self.target == Target::Stdout {
            return sent;
        }
        if self.is_down != sent.is_err() {
            self.is_down = sent.is_err();
            let target = &self.target;
            (self.report)(
                sent.err().map(|error| format!("lost {target} ({error}), and will keep trying")),
            );
        }
        Ok(())
    }

    /// Keeps the last frame up until `deadline`, or until `interruptions` has something to say.
    pub fn hold<T>(
        &mut self,
        deadline: Instant,
        interruptions: &Receiver<T>,
    ) -> Result<T, RecvTimeoutError> {
        // A pipe has no timeout, and its reader counts frames.
        let needs_resends = self.target != Target::Stdout && !self.frame.is_empty();
        loop {
            let is_resend_first = needs_resends && self.resend_at < deadline;
            let wake_at = if is_resend_first { self.resend_at } else { deadline };
            match interruptions.recv_timeout(wake_at.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Timeout) if is_resend_first => _ = self.resend(),
                outcome => return outcome,
            }
        }
    }

    /// Sends a black frame, and closes the link. A board goes back to its own show instead.
    pub fn close(mut self) -> io::Result<()> {
        /// WLED ignores a frame that comes within 15 ms of the one before.
        const GAP: Duration = Duration::from_millis(20);
        if self.frame.is_empty() || matches!(self.wire, Wire::Board(..)) {
            return Ok(());
        }
        std::thread::sleep(GAP.saturating_sub(self.sent_at.elapsed()));
        self.frame.fill(0);
        self.resend()
    }
}

impl Wire {
    fn open(target: &Target) -> Result<Self> {
        Ok(match target {
            Target::Udp { protocol, host, port } => {
                // WLED and AWTRIX listen on IPv4.
                let addresses = (host.as_str(), *port).to_socket_addrs()?;
                let address =
                    addresses.min_by_key(SocketAddr::is_ipv6).context("it has no address")?;
                let socket = match address {
                    SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?,
                    SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0))?,
                };
                Self::Udp { protocol: *protocol, socket, address, frames_sent: 0 }
            }
            Target::Adalight { port, baud } => Self::Serial(Serial::open(port, *baud)?),
            Target::Usb { port } => Self::Board(Address::require(port.as_deref())?, None),
            Target::Stdout => Self::Stdout,
        })
    }

    fn is_ready(&mut self) -> io::Result<bool> {
        match self {
            Self::Serial(serial) => serial.is_ready(),
            Self::Udp { .. } | Self::Board(..) | Self::Stdout => Ok(true),
        }
    }

    fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        match self {
            Self::Udp { protocol, socket, address, frames_sent } => {
                let mut packets = protocol.packets(frame, *frames_sent).into_iter();
                *frames_sent += 1;
                packets.try_for_each(|packet| socket.send_to(&packet, *address).map(drop))
            }
            Self::Serial(serial) => serial.send(&adalight::message(frame)),
            Self::Board(address, slot) => {
                let mut send = || {
                    let connect = || address.connect().map(|(connection, _)| connection);
                    let mut connection = slot.take().map_or_else(connect, Ok)?;
                    usb::ask(&mut connection, &Request::frame(frame.to_vec()))?;
                    *slot = Some(connection);
                    anyhow::Ok(())
                };
                send().map_err(|error| io::Error::other(format!("{error:#}")))
            }
            Self::Stdout => {
                let mut out = io::stdout().lock();
                out.write_all(frame)?;
                out.flush()
            }
        }
    }
}
