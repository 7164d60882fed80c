//! Rows for a colour LCD.

use embassy_futures::join::join;
use embedded_graphics::pixelcolor::Rgb888;
use lifelet::render::format::Rgb565Bytes;
use lifelet::show::{ColorTable, Frame};

/// Sends each row of a frame from the top, and draws the next while it goes. The rows of pixels
/// that one row of cells covers are drawn only once.
pub async fn send_rows<const WIDTH: usize>(
    frame: &Frame<'_, Rgb888>,
    colors: &mut ColorTable<Rgb565Bytes>,
    mut send: impl AsyncFnMut(&[u8]),
) {
    let mut sending = &mut [[0; 2]; WIDTH];
    let mut next = &mut [[0; 2]; WIDTH];
    let mut y = 0;
    let mut repeats = frame.write_row(y, colors, sending);
    while repeats > 0 {
        y += repeats;
        let send_all = async {
            for _ in 0..repeats {
                send(sending.as_flattened()).await;
            }
        };
        let draw_next = async { frame.write_row(y, colors, next) };
        repeats = join(send_all, draw_next).await.1;
        core::mem::swap(&mut sending, &mut next);
    }
}
