//! The Distributed Display Protocol, over UDP.

pub const PORT: u16 = 4048;

/// The most bytes in a packet, as WLED itself sends. It needs whole pixels in each packet.
const MAX_PAYLOAD: usize = 480 * 3;

const VERSION_1: u8 = 0x40;
/// Shows the frame.
const PUSH: u8 = 0x01;
const EIGHT_BIT_RGB: u8 = 0x0B;
const THE_DISPLAY: u8 = 1;

/// Cuts a frame into packets. They share a sequence number, which goes from 1 to 15 with `number`.
pub fn packets(frame: &[u8], number: u64) -> Vec<Vec<u8>> {
    let sequence = (number % 15) as u8 + 1;
    let packet = |(index, payload): (usize, &[u8])| {
        let offset = index * MAX_PAYLOAD;
        let is_last = offset + payload.len() == frame.len();
        let flags = if is_last { VERSION_1 | PUSH } else { VERSION_1 };
        let mut packet = vec![flags, sequence, EIGHT_BIT_RGB, THE_DISPLAY];
        packet.extend((offset as u32).to_be_bytes());
        packet.extend((payload.len() as u16).to_be_bytes());
        packet.extend(payload);
        packet
    };
    frame.chunks(MAX_PAYLOAD).enumerate().map(packet).collect()
}
