//! The RP2040's second-stage boot loader, which sets how its flash is read.

use super::Image;
use crate::board::Board;

impl Image {
    /// Gives RP2040 firmware the boot loader that suits its flash chip. Other chips have none.
    ///
    /// The generic one suits any chip: command 03h at 31.25 MHz, of the 50 that it allows. The quad one
    /// is for Winbond's W25Q family, and reads four bits at a time at 62.5 MHz.
    pub fn set_boot_loader(&mut self, is_quad: bool) {
        if self.board != Board::Pico {
            return;
        }
        let loader = if is_quad {
            &rp2040_boot2::BOOT_LOADER_W25Q080
        } else {
            &rp2040_boot2_slow::BOOT_LOADER_GENERIC_03H
        };
        self.add(self.board.spec().firmware_flash.start, loader);
    }
}
