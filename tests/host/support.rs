//! Recording a virtual device, and ending child processes.

use std::process::Command;

use lifelet_tests::output;

pub type Rgb = [u8; 3];

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Rgb>,
}

/// The first frames that a `lifelet device` command plays.
pub fn record(mut device: Command, count: usize) -> Vec<Picture> {
    let folder = tempfile::tempdir().unwrap();
    output(device.args(["--frames", &count.to_string(), "-o"]).arg(folder.path()));
    let read = |number: usize| {
        let file = std::fs::read(folder.path().join(format!("frame-{number:05}.png"))).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.as_chunks().0.to_vec();
        Picture { width: info.width as usize, height: info.height as usize, pixels }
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
