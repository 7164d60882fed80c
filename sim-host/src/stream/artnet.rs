//! Art-Net's ArtDmx packets, over UDP.

use itertools::Itertools;

pub const PORT: u16 = 6454;

/// A universe has 512 channels, and holds only whole pixels.
const UNIVERSE_PIXELS: usize = 170;
const UNIVERSE_BYTES: usize = 3 * UNIVERSE_PIXELS;
/// Universes have 15-bit numbers.
pub const MAX_PIXELS: usize = UNIVERSE_PIXELS << 15;

const OP_DMX: u16 = 0x5000;
const PROTOCOL_VERSION: u16 = 14;
const PHYSICAL_PORT: u8 = 0;

/// Cuts a frame into universes, from 0 on. They share a sequence number, which goes from 1 to 255 with
/// `number`.
///
/// The last is padded, since AWTRIX places each universe by the length of the packet before it.
pub fn packets(frame: &[u8], number: u64) -> Vec<Vec<u8>> {
    let sequence = (number % 255) as u8 + 1;
    let packet = |(channels, universe): (&[u8], u16)| {
        let mut packet = b"Art-Net\0".to_vec();
        packet.extend(OP_DMX.to_le_bytes());
        packet.extend(PROTOCOL_VERSION.to_be_bytes());
        packet.extend([sequence, PHYSICAL_PORT]);
        packet.extend(universe.to_le_bytes());
        packet.extend((UNIVERSE_BYTES as u16).to_be_bytes());
        packet.extend(channels.iter().copied().pad_using(UNIVERSE_BYTES, |_| 0));
        packet
    };
    frame.chunks(UNIVERSE_BYTES).zip(0..).map(packet).collect()
}
