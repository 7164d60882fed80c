//! DMA that sends a buffer to PIO again and again, with no code running.

use core::sync::atomic::{AtomicU32, Ordering};

use embassy_rp::pac::dma::regs::CtrlTrig;
use embassy_rp::pac::dma::vals::{DataSize, TreqSel};
use embassy_rp::peripherals::PIO0;
use embassy_rp::pio::StateMachine;
use embassy_rp::{Peri, dma, pac};

/// A pair of channels. When the sender reaches the end of the buffer, it starts the reloader, which
/// copies the buffer's address back into the sender and so starts that.
pub(crate) struct LoopingDma {
    sender: u8,
    reloader: u8,
    /// What the reloader copies.
    address: &'static AtomicU32,
}

impl LoopingDma {
    /// Sets up the channels to send buffers of `len` words to `machine`. Nothing is sent yet.
    pub(crate) fn new<
        Sender: dma::ChannelInstance,
        Reloader: dma::ChannelInstance,
        const SM: usize,
    >(
        _channels: (Peri<'static, Sender>, Peri<'static, Reloader>),
        machine: &StateMachine<'static, PIO0, SM>,
        len: usize,
        address: &'static AtomicU32,
    ) -> Self {
        let sender = Sender::regs();
        sender.write_addr().write_value(machine.tx_fifo_ptr() as u32);
        set_count(sender, len);
        let mut control = word_copy(machine.tx_treq(), Reloader::number());
        control.set_incr_read(true);
        sender.al1_ctrl().write_value(control.0);

        let reloader = Reloader::regs();
        reloader.read_addr().write_value(address.as_ptr() as u32);
        reloader.write_addr().write_value(sender.al3_read_addr_trig().as_ptr() as u32);
        set_count(reloader, 1);
        // A channel that chains to itself starts no other.
        reloader.al1_ctrl().write_value(word_copy(TreqSel::PERMANENT, Reloader::number()).0);
        Self { sender: Sender::number(), reloader: Reloader::number(), address }
    }

    /// Sends `buffer` from the next round on. It is read until another [is sent](Self::is_sending).
    pub(crate) fn send(&mut self, buffer: &[u32]) {
        let is_first = self.address.load(Ordering::Relaxed) == 0;
        self.address.store(buffer.as_ptr() as u32, Ordering::SeqCst);
        if is_first {
            pac::DMA.multi_chan_trigger().write(|it| it.set_multi_chan_trigger(1 << self.reloader));
        }
    }

    /// Returns whether the sender is part of the way through `buffer`.
    pub(crate) fn is_sending(&self, buffer: &[u32]) -> bool {
        let next = pac::DMA.ch(self.sender.into()).read_addr().read() as usize;
        // The start of one buffer may be the end of another, so it does not count.
        let words = buffer.as_ptr_range();
        words.start.addr() < next && next < words.end.addr()
    }
}

/// Returns the settings for copying words at the pace of `request`, and then starting `next_channel`.
fn word_copy(request: TreqSel, next_channel: u8) -> CtrlTrig {
    let mut control = CtrlTrig(0);
    control.set_en(true);
    control.set_data_size(DataSize::SIZE_WORD);
    control.set_treq_sel(request);
    control.set_chain_to(next_channel);
    control.set_irq_quiet(true);
    control
}

/// Sets the words that a channel copies each time that it starts.
fn set_count(channel: pac::dma::Channel, count: usize) {
    // This alias of the register is a plain word on both chips.
    channel.al2_trans_count().write_value(count as u32);
}
