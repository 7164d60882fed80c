//! Recording a virtual device, and ending child processes.

use std::path::Path;

use lifelet_tests::{lifelet, output};

pub type Rgb = [u8; 3];

/// The pixels of each frame that `lifelet device` plays.
pub fn device_frames(device: &str, show: &Path, count: usize, options: &str) -> Vec<Vec<Rgb>> {
    let folder = tempfile::tempdir().unwrap();
    output(
        lifelet(&format!("device {device} --raw --frames {count} {options} -o"))
            .arg(folder.path())
            .arg(show),
    );
    let read = |number: usize| {
        let file = std::fs::read(folder.path().join(format!("frame-{number:05}.png"))).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        pixels.as_chunks().0.to_vec()
    };
    (0..count).map(read).collect()
}

/// Ends a child process however the test ends.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
