//! The socket, serial port or pipe that frames are sent down.

use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use lifelet_sim::stream::{Target, adalight, ddp};
use serialport::SerialPort;

/// By default, WLED goes back to its own effect after 2.5 s of silence. One resend may be lost.
const RESEND_EVERY: Duration = Duration::from_secs(1);
/// A port that takes no byte for this long has gone away.
const SERIAL_TIMEOUT: Duration = Duration::from_secs(1);

/// Is told why frames have stopped getting through, and `None` when they do so again.
pub type Report = Box<dyn Fn(Option<String>) + Send>;

pub struct Link {
    target: Target,
    wire: Wire,
    report: Report,
    is_down: bool,
    frame: Vec<u8>,
    sent_at: Instant,
}

enum Wire {
    /// The socket is not connected, since a refusal would then make a later packet fail.
    Ddp {
        socket: UdpSocket,
        address: SocketAddr,
        frames_sent: u64,
    },
    /// After a fault it is closed, and opened again for the next frame.
    Serial {
        name: String,
        baud: u32,
        port: Option<Box<dyn SerialPort>>,
    },
    Stdout,
}

impl Link {
    pub fn open(target: &Target, report: Report) -> Result<Self> {
        let wire = Wire::open(target).with_context(|| format!("cannot reach {target}"))?;
        let target = target.clone();
        Ok(Self {
            target,
            wire,
            report,
            is_down: false,
            frame: Vec::new(),
            sent_at: Instant::now(),
        })
    }

    /// Only a pipe can fail, since any other receiver may come back.
    pub fn send(&mut self, frame: Vec<u8>) -> io::Result<()> {
        self.frame = frame;
        self.resend()
    }

    fn resend(&mut self) -> io::Result<()> {
        let sent = self.wire.send(&self.frame);
        self.sent_at = Instant::now();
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
            let resend_at = self.sent_at + RESEND_EVERY;
            let is_resend_first = needs_resends && resend_at < deadline;
            let wake_at = if is_resend_first { resend_at } else { deadline };
            match interruptions.recv_timeout(wake_at.saturating_duration_since(Instant::now())) {
                Err(RecvTimeoutError::Timeout) if is_resend_first => _ = self.resend(),
                outcome => return outcome,
            }
        }
    }

    /// Leaves the display dark.
    pub fn close(mut self) -> io::Result<()> {
        /// WLED ignores a frame that comes within 15 ms of the one before.
        const GAP: Duration = Duration::from_millis(20);
        if self.frame.is_empty() {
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
            Target::Ddp { host, port } => {
                // WLED listens on IPv4.
                let addresses = (host.as_str(), *port).to_socket_addrs()?;
                let address =
                    addresses.min_by_key(SocketAddr::is_ipv6).context("it has no address")?;
                let socket = match address {
                    SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?,
                    SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0))?,
                };
                Self::Ddp { socket, address, frames_sent: 0 }
            }
            Target::Adalight { port, baud } => Self::Serial {
                name: port.clone(),
                baud: *baud,
                port: Some(open_serial(port, *baud)?),
            },
            Target::Stdout => Self::Stdout,
        })
    }

    fn send(&mut self, frame: &[u8]) -> io::Result<()> {
        match self {
            Self::Ddp { socket, address, frames_sent } => {
                let mut packets = ddp::packets(frame, *frames_sent);
                *frames_sent += 1;
                packets.try_for_each(|packet| socket.send_to(&packet, *address).map(drop))
            }
            Self::Serial { name, baud, port } => {
                let mut open = port.take().map_or_else(|| open_serial(name, *baud), Ok)?;
                // Waiting for it to go keeps old frames from piling up behind a slow port.
                write_through(&mut open, &adalight::message(frame))?;
                *port = Some(open);
                Ok(())
            }
            Self::Stdout => write_through(&mut io::stdout().lock(), frame),
        }
    }
}

fn open_serial(name: &str, baud: u32) -> io::Result<Box<dyn SerialPort>> {
    Ok(serialport::new(name, baud).timeout(SERIAL_TIMEOUT).open()?)
}

fn write_through(out: &mut dyn Write, bytes: &[u8]) -> io::Result<()> {
    out.write_all(bytes)?;
    out.flush()
}
