//! A chain of APA102 or SK9822 LEDs on SPI.

use embedded_hal_async::spi::SpiDevice;

use super::Picture;
use crate::description::LedChain;
use crate::draw::leds::Chain;

/// The LEDs that are sent at a time.
const BATCH: usize = 32;
/// Starts an LED's word, and turns off its own dimming, which flickers on an APA102.
const FULL_BRIGHTNESS: u32 = 0xFF00_0000;
const ZERO_WORD: [u8; 4] = [0; 4];

/// Draws a player's frames on a chain. The bus is in mode 0.
#[derive(Debug)]
pub struct Apa102Driver<'a, D> {
    device: D,
    chain: Chain<'a>,
}

impl<'a, D: SpiDevice> Apa102Driver<'a, D> {
    pub fn new(config: &LedChain<'_>, device: D, buffer: &'a mut [u32]) -> Self {
        Self { device, chain: Chain::new(config, buffer) }
    }

    /// Sends a frame.
    pub async fn draw(&mut self, picture: &Picture<'_>) -> Result<(), D::Error> {
        let words = self.chain.draw(&picture.colors);
        self.device.write(&ZERO_WORD).await?;
        for words in words.chunks(BATCH) {
            let batch = &mut [ZERO_WORD; BATCH][..words.len()];
            for (bytes, word) in batch.iter_mut().zip(words) {
                *bytes = (FULL_BRIGHTNESS | word >> 8).to_be_bytes();
            }
            self.device.write(batch.as_flattened()).await?;
        }
        // An SK9822 shows its colour after a word of zeros. Each LED delays the data by half a clock.
        for _ in 0..=words.len().div_ceil(2 * u32::BITS as usize) {
            self.device.write(&ZERO_WORD).await?;
        }
        Ok(())
    }
}
