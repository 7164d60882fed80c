//! Sending frames to a display that has firmware of its own, such as WLED.
//!
//! A frame is a red, a green and a blue byte for each pixel.

pub mod adalight;
pub mod artnet;
pub mod ddp;
pub mod schedule;

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::device::View;

/// A way to send frames over UDP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Ddp,
    ArtNet,
}

impl Protocol {
    /// Cuts the frame of some number into packets.
    pub fn packets(self, frame: &[u8], number: u64) -> Vec<Vec<u8>> {
        match self {
            Self::Ddp => ddp::packets(frame, number),
            Self::ArtNet => artnet::packets(frame, number),
        }
    }
}

/// Where frames go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    Udp {
        protocol: Protocol,
        host: String,
        port: u16,
    },
    Adalight {
        port: String,
        baud: u32,
    },
    /// A board that runs lifelet, at a port or else wherever it is found.
    Usb {
        port: Option<String>,
    },
    Stdout,
}

/// A target that is kept supplied in the background. Dropping it ends on black.
pub trait Stream {
    fn target(&self) -> &Target;

    /// Replaces the frame, without waiting for it to be sent.
    fn show(&mut self, frame: Vec<u8>);

    /// Returns why frames are not getting through just now.
    fn warning(&self) -> Option<String>;
}

impl Target {
    /// Refuses more pixels than the target's protocol can count.
    pub fn check_pixels(&self, count: usize) -> Result<()> {
        let (name, most) = match self {
            Self::Adalight { .. } => ("Adalight", adalight::MAX_PIXELS),
            _ if self.is_artnet() => ("Art-Net", artnet::MAX_PIXELS),
            _ => return Ok(()),
        };
        ensure!(count <= most, "{name} takes at most {most} pixels");
        Ok(())
    }

    fn is_artnet(&self) -> bool {
        matches!(self, Self::Udp { protocol: Protocol::ArtNet, .. })
    }

    /// Returns the stage of a show's frames that is sent. A board applies all of its own levels.
    pub fn view(&self) -> View {
        match self {
            Self::Usb { .. } => View::Raw,
            // AWTRIX applies gamma, and WLED leaves it to the sender.
            _ if self.is_artnet() => View::LinearLevels,
            _ => View::Levels,
        }
    }

    /// Returns how often to send a still frame again, so that one may be lost. WLED goes back to its own
    /// effect after 2.5 s of silence, and AWTRIX after 1 s.
    pub fn resend_every(&self) -> Duration {
        Duration::from_millis(if self.is_artnet() { 400 } else { 1000 })
    }

    fn parse_udp(protocol: Protocol, address: &str) -> Result<Self> {
        let (scheme, default_port, example) = match protocol {
            Protocol::Ddp => ("ddp", ddp::PORT, "wled.local"),
            Protocol::ArtNet => ("artnet", artnet::PORT, "192.168.1.20"),
        };
        let address = address.trim_start_matches('/').trim_end_matches('/');
        // The colons of an IPv6 address are inside brackets.
        let (host, port) = match address.rsplit_once(':') {
            Some((host, port)) if !port.ends_with(']') => (host, port.parse().ok()),
            _ => (address, Some(default_port)),
        };
        let port = port.filter(|&port| port > 0).context("the port is a number from 1 to 65535")?;
        let in_brackets = host.strip_prefix('[').and_then(|host| host.strip_suffix(']'));
        ensure!(
            in_brackets.is_some() || !host.contains(':'),
            "put an IPv6 address in brackets, as in {scheme}://[::1]"
        );
        let host = in_brackets.unwrap_or(host);
        ensure!(!host.is_empty(), "name the host, as in {scheme}://{example}");
        Ok(Self::Udp { protocol, host: host.to_owned(), port })
    }

    fn parse_adalight(address: &str) -> Result<Self> {
        let (port, baud) = match address.rsplit_once('@') {
            Some((port, baud)) => (port, baud.parse().ok()),
            None => (address, Some(adalight::DEFAULT_BAUD)),
        };
        let baud =
            baud.filter(|&baud| baud >= 300).context("the baud rate is a number from 300 up")?;
        let port = port.strip_prefix("//").unwrap_or(port);
        ensure!(!port.is_empty(), "name the port, as in adalight:/dev/ttyUSB0 or adalight:COM3");
        Ok(Self::Adalight { port: port.to_owned(), baud })
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (scheme, address) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
        match scheme.to_ascii_lowercase().as_str() {
            "ddp" => Self::parse_udp(Protocol::Ddp, address),
            "artnet" | "art-net" => Self::parse_udp(Protocol::ArtNet, address),
            "adalight" => Self::parse_adalight(address),
            "usb" => {
                let port = address.strip_prefix("//").unwrap_or(address);
                Ok(Self::Usb { port: (!port.is_empty()).then(|| port.to_owned()) })
            }
            "-" if address.is_empty() => Ok(Self::Stdout),
            _ => bail!(
                "write usb, ddp://HOST[:PORT], artnet://HOST[:PORT], adalight:SERIAL_PORT[@BAUD], or - for standard output"
            ),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Udp { host, port, .. } => write!(f, "{host}, port {port}"),
            Self::Adalight { port, .. } => f.write_str(port),
            Self::Usb { port } => f.write_str(port.as_deref().unwrap_or("the board")),
            Self::Stdout => f.write_str("standard output"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_read_as_people_type_them() {
        let udp =
            |protocol, host: &str, port| Target::Udp { protocol, host: host.to_owned(), port };
        let ddp = |host, port| udp(Protocol::Ddp, host, port);
        let adalight = |port: &str, baud| Target::Adalight { port: port.to_owned(), baud };
        for (text, target) in [
            ("ddp://wled.local", ddp("wled.local", 4048)),
            ("DDP://10.0.0.7:21/", ddp("10.0.0.7", 21)),
            ("ddp://[::1]", ddp("::1", 4048)),
            ("ddp://[::1]:9", ddp("::1", 9)),
            ("artnet://awtrix", udp(Protocol::ArtNet, "awtrix", 6454)),
            ("Art-Net://10.0.0.7:9", udp(Protocol::ArtNet, "10.0.0.7", 9)),
            ("adalight:COM3", adalight("COM3", 115_200)),
            ("adalight:///dev/ttyUSB0@921600", adalight("/dev/ttyUSB0", 921_600)),
            ("USB", Target::Usb { port: None }),
            ("usb:COM3", Target::Usb { port: Some("COM3".to_owned()) }),
            ("-", Target::Stdout),
        ] {
            assert_eq!(text.parse::<Target>().unwrap(), target);
        }
        for (text, cause) in [
            ("wled.local", "ddp://HOST"),
            ("ddp://", "name the host"),
            ("ddp://a:99999", "1 to 65535"),
            ("ddp://fe80::1", "brackets"),
            ("adalight:", "name the port"),
            ("adalight:COM3@fast", "baud"),
        ] {
            assert!(text.parse::<Target>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
