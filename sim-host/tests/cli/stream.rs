//! `lifelet stream`, to loopback, a pseudo-terminal and a pipe.

use std::net::UdpSocket;
use std::process::Child;
use std::time::Duration;

use ddp_rs::packet::PacketRef;
use ddp_rs::protocol::{DataType, ID, PixelFormat};

use crate::Sandbox;

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const LIVELY: &str = "lifelet show 1\nscene\nsoup 35%\ntrail 4\nfps 25\n";
/// One frame of grey for ten seconds.
const STILL: &str = "lifelet show 1\nscene\nsoup 100%\npalette #000 #808080\nfps 0.1\n";

/// Ends the program however the test ends.
struct Streaming(Child);

#[cfg(unix)]
pub fn press_ctrl_c(child: &Child) {
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

impl Drop for Streaming {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn start(sandbox: &Sandbox, show: &str, options: &str) -> Streaming {
    sandbox.write("a.show", show);
    Streaming(sandbox.spawn(&format!("stream a.show {options}")))
}

fn listen(port: u16) -> (UdpSocket, String) {
    let socket = UdpSocket::bind(("127.0.0.1", port)).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let target = format!("ddp://{}", socket.local_addr().unwrap());
    (socket, target)
}

/// As ddp-rs reads it.
fn next_frame(socket: &UdpSocket) -> Vec<u8> {
    let mut frame = Vec::new();
    loop {
        let mut buffer = [0; 2000];
        let len = socket.recv(&mut buffer).unwrap();
        let PacketRef { header, data } = PacketRef::from_bytes(&buffer[..len]).unwrap();
        assert_eq!((header.id, header.pixel_config.data_type), (ID::Default, DataType::RGB));
        assert_eq!(header.pixel_config.data_size, PixelFormat::Pixel8Bits);
        assert_eq!((header.offset as usize, usize::from(header.length)), (frame.len(), data.len()));
        assert!((1..=15).contains(&header.sequence_number) && data.len() <= 1440);
        frame.extend(data);
        if header.packet_type.push {
            return frame;
        }
    }
}

/// The frames of `LIVELY` that `lifelet device` records, and then a black one.
fn recorded(sandbox: &Sandbox, size: &str, count: usize) -> Vec<Vec<u8>> {
    sandbox.write("b.show", LIVELY);
    sandbox
        .ok(&format!("device hub75 b.show --size {size} --seed 5 --raw --frames {count} -o film/"));
    let read = |number| sandbox.png(&format!("film/frame-{number:05}.png")).1.into_flattened();
    let mut frames: Vec<_> = (0..count).map(read).collect();
    frames.push(vec![0; frames[0].len()]);
    frames
}

#[test]
fn ddp_and_a_pipe_carry_the_devices_frames_and_end_on_black() {
    let sandbox = Sandbox::new();
    let expected = recorded(&sandbox, "40x25", 6);
    let options = "--size 40x25 --seed 5 --raw --frames 6 --to";
    let (socket, target) = listen(0);
    let mut streaming = start(&sandbox, LIVELY, &format!("{options} {target}"));
    let mut frames = vec![next_frame(&socket)];
    while frames.last() != expected.last() {
        frames.push(next_frame(&socket));
    }
    frames.dedup();
    assert!(frames == expected && streaming.0.wait().unwrap().success());
    assert!(sandbox.ok(&format!("stream a.show {options} -")).stdout == expected.concat());
}

#[test]
fn a_still_frame_has_gamma_and_is_sent_again_also_to_a_receiver_that_went_away() {
    let sandbox = Sandbox::new();
    let (socket, target) = listen(0);
    let port = socket.local_addr().unwrap().port();
    let _streaming = start(&sandbox, STILL, &format!("--size 2x1 --frames 1 --to {target}"));
    assert_eq!(next_frame(&socket), [56; 6]);
    drop(socket);
    std::thread::sleep(Duration::from_millis(1200));
    assert_eq!(next_frame(&listen(port).0), [56; 6]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_on_black() {
    let sandbox = Sandbox::new();
    let (socket, target) = listen(0);
    let mut streaming = start(&sandbox, STILL, &format!("--device ws2812-8x8-rows --to {target}"));
    assert_eq!(next_frame(&socket), [7; 192]);
    press_ctrl_c(&streaming.0);
    while next_frame(&socket) != [0; 192] {}
    assert!(streaming.0.wait().unwrap().success());
}

#[cfg(target_os = "linux")]
mod adalight {
    use std::io::{BufRead, BufReader, Read, Write};

    use serialport::{SerialPort, TTYPort};

    use super::*;

    /// Makes a pseudo-terminal called `port`. Returns the receiver's end, and then the other.
    fn plug_in(sandbox: &Sandbox, greeting: &str) -> (TTYPort, TTYPort) {
        let (mut ours, theirs) = TTYPort::pair().unwrap();
        ours.set_timeout(PATIENCE).unwrap();
        ours.write_all(greeting.as_bytes()).unwrap();
        std::os::unix::fs::symlink(theirs.name().unwrap(), sandbox.path().join("port")).unwrap();
        (ours, theirs)
    }

    fn read(port: &mut TTYPort, len: usize) -> Vec<u8> {
        let mut bytes = vec![0; len];
        port.read_exact(&mut bytes).unwrap();
        bytes
    }

    fn told_by(streaming: &mut Streaming) -> impl Iterator<Item = String> + use<> {
        BufReader::new(streaming.0.stderr.take().unwrap()).lines().map(Result::unwrap)
    }

    #[test]
    fn it_carries_on_when_its_port_comes_back_and_greets() {
        let sandbox = Sandbox::new();
        // 300 pixels, less one, are 0x012B.
        let expected = [&b"Ada\x01\x2B\x7F"[..], &[56; 900]].concat();
        let mut ends = plug_in(&sandbox, "Ada\r\n");
        let mut streaming = start(&sandbox, STILL, "--size 20x15 --to adalight:port@921600");
        assert_eq!(read(&mut ends.0, expected.len()), expected);
        assert_eq!(ends.1.bytes_to_read().unwrap(), 0, "the greeting was not read");
        std::fs::remove_file(sandbox.path().join("port")).unwrap();
        drop(ends);
        let mut told = told_by(&mut streaming);
        assert!(told.nth(1).unwrap().contains("will keep trying"));

        let mut ends = plug_in(&sandbox, "Ada\r\n");
        assert_eq!(read(&mut ends.0, expected.len()), expected);
        assert_eq!(ends.1.bytes_to_read().unwrap(), 0, "the greeting was not read");
        assert_eq!(told.next().unwrap(), "Sending again.");
    }

    #[test]
    fn a_silent_receiver_gets_the_show_from_its_first_frame() {
        let sandbox = Sandbox::new();
        let first = recorded(&sandbox, "32x16", 1).remove(0);
        let mut ends = plug_in(&sandbox, "");
        let _streaming = start(&sandbox, LIVELY, "--size 32x16 --seed 5 --raw --to adalight:port");
        assert!(read(&mut ends.0, 6 + first.len())[6..] == first);
    }

    #[test]
    fn ctrl_c_ends_the_wait_for_the_receiver() {
        let bytes_sent = || {
            let sandbox = Sandbox::new();
            let (ours, _theirs) = plug_in(&sandbox, "");
            let mut streaming = start(&sandbox, STILL, "--size 2x1 --to adalight:port");
            let mut told = told_by(&mut streaming);
            assert!(told.next().unwrap().contains("Ctrl-C stops"));
            press_ctrl_c(&streaming.0);
            assert!(streaming.0.wait().unwrap().success());
            ours.bytes_to_read().unwrap()
        };
        // On a busy machine, the wait may be over before the signal comes.
        assert!((0..5).any(|_| bytes_sent() == 0));
    }

    #[test]
    fn a_slow_port_gets_advice_that_names_wleds_setting() {
        let sandbox = Sandbox::new();
        let (mut ours, _theirs) = plug_in(&sandbox, "Ada\n");
        let mut streaming =
            start(&sandbox, LIVELY, "--size 200x200 --frames 20 --to adalight:port");
        std::thread::spawn(move || {
            while ours.read_exact(&mut [0; 1000]).is_ok() {
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        let advice = told_by(&mut streaming).find(|line| line.contains("@BAUD")).unwrap();
        assert!(advice.contains("WLED stays at 115200") && advice.contains("Sync settings"));
    }
}

#[test]
fn what_cannot_be_streamed_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "mine");
    for (options, cause) in [
        ("--to -", "--size"),
        ("--size 8x8 --to wled", "ddp://HOST"),
        ("--size 5000x8 --to -", "1 to 4096 pixels a side"),
        ("--size 300x300 --to adalight:port", "at most 65536 pixels"),
        ("--size 8x8 --to adalight:notes.txt", "cannot reach notes.txt"),
        ("--device hub75 --chain-order --to -", "only a ws2812"),
    ] {
        sandbox.refuses(&format!("stream {options}"), cause);
    }
    assert_eq!(sandbox.text("notes.txt"), "mine");
}

#[test]
fn artnet_fills_a_matrix_as_awtrix_reads_it() {
    let sandbox = Sandbox::new();
    let (socket, _) = listen(0);
    let options = format!("--size 32x8 --frames 2 --to artnet://{}", socket.local_addr().unwrap());
    let _streaming = start(&sandbox, LIVELY, &options);
    let raw = sandbox.ok("stream a.show --size 32x8 --frames 2 --raw --to -").stdout;
    let mut previous_len = 0;
    for (sequence, expected) in (1..).zip(raw.chunks(768)) {
        let mut matrix = [0; 1024];
        for universe in [0, 1] {
            let mut buffer = [0; 600];
            let len = socket.recv(&mut buffer).unwrap();
            let (header, channels) = buffer[..len].split_at(18);
            assert_eq!(header[..12], *b"Art-Net\0\x00\x50\x00\x0E");
            assert_eq!(header[12..16], [sequence, 0, universe, 0]);
            assert_eq!(header[16..], (channels.len() as u16).to_be_bytes());
            let first = usize::from(universe) * previous_len;
            matrix[first..][..channels.len()].copy_from_slice(channels);
            previous_len = channels.len();
        }
        assert_eq!(matrix[..768], *expected);
    }
}

#[test]
fn artnet_keeps_a_devices_brightness_and_leaves_out_its_gamma() {
    let sandbox = Sandbox::new();
    let (socket, _) = listen(0);
    let options =
        format!("--device hub75 --frames 1 --to artnet://{}", socket.local_addr().unwrap());
    let _streaming = start(&sandbox, STILL, &options);
    let mut buffer = [0; 600];
    socket.recv(&mut buffer).unwrap();
    assert_eq!(buffer[18..21], [64; 3]);
}
