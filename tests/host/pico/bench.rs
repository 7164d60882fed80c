//! An emulated Pico with a display, and the files that are dragged onto it.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::LazyLock;

use lifelet_tests::output;
use serde::Deserialize;
use xtask::{CORTEX_M0, Elf, Firmware, root};

use super::parts::Part;
use crate::support::{Picture, Project};

/// What the emulated ring oscillator gives.
pub const ENTROPY: u64 = 0xA5A5_A5A5_A5A5_A5A5;
/// The stack has 15 KiB, and nothing guards its end.
pub const MOST_STACK_BYTES: u64 = 13 * 1024;

pub static ANY_DISPLAY: LazyLock<Elf> =
    LazyLock::new(|| Firmware::any_display(CORTEX_M0).build().unwrap());

/// What `tests/rp2040/run.js` reports.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Seen {
    pub frames: Vec<Vec<u32>>,
    pub shown_ms: Vec<f64>,
    /// The least and the greatest of each measurement.
    pub ranges: BTreeMap<String, [f64; 2]>,
    pub rises_ms: BTreeMap<String, Vec<f64>>,
    pub asleep: f64,
    pub stack: u64,
}

pub struct Bench {
    /// For `--device`.
    pub device: String,
    pub part: Part,
    pub folder: Project,
}

impl Bench {
    /// Sets up `pico.uf2`, as `firmware.uf2`, for a preset.
    pub fn new(device: &str, part: Part) -> Self {
        let folder = Project::new();
        ANY_DISPLAY.save(&folder.path("firmware.uf2")).unwrap();
        Self { device: device.to_owned(), part, folder }
    }

    /// Sets up the preset that has the name of a kind of display.
    pub fn of_kind(kind: &str) -> Self {
        Self::new(kind, Part::default_for(kind))
    }

    /// Sets up a device file, which has a semicolon for each line break.
    pub fn with_file(settings: &str, part: Part) -> Self {
        let text = format!("board = 'pico'; display = '{}'; {settings}", part.kind);
        let bench = Self::new("device.toml", part);
        bench.folder.write("device.toml", text.replace("; ", "\n"));
        bench
    }

    /// Writes `test.show`, with a semicolon for each line break. It is of version 1 unless it says.
    pub fn write_show(&self, scenes: &str) {
        let heading = if scenes.starts_with("lifelet") { "" } else { "lifelet show 1\n" };
        self.folder.write("test.show", format!("{heading}{}", scenes.replace("; ", "\n")));
    }

    /// Packs a show as `show.uf2`, to be dragged on after the firmware.
    pub fn pack(&self, scenes: &str) {
        self.write_show(scenes);
        self.folder.lifelet(&format!("pack test.show --device {} -o show.uf2", self.device));
    }

    /// Returns the command that starts one of the emulator's scripts on this board.
    pub fn emulator(&self, script: &str) -> Command {
        let mut node = self.folder.command("node");
        node.arg(root().join("tests/rp2040").join(script)).arg(self.part.kind);
        node.arg("firmware.uf2").args(self.folder.path("show.uf2").exists().then_some("show.uf2"));
        node.args(["--part", &self.part.model.to_string()]);
        node
    }

    /// Runs until some frames have been shown, or until none comes.
    pub fn run(&self, frames: usize, options: &str) -> Seen {
        let mut node = self.emulator("run.js");
        node.args(["--frames", &frames.to_string()]).args(options.split_whitespace());
        serde_json::from_str(&output(&mut node)).unwrap()
    }

    #[track_caller]
    pub fn boot(&self, frames: usize, options: &str) -> Seen {
        let seen = self.run(frames, options);
        assert_eq!(seen.frames.len(), frames, "the firmware stopped drawing");
        assert_eq!(seen.ranges.get("watchdogMs"), None);
        seen
    }

    /// Returns the frames of `lifelet device`, or with `--raw` among the options, the player's own.
    pub fn preview(&self, show: &str, frames: usize, options: &str) -> Vec<Picture> {
        self.folder.record(&format!("{} {show} --seed {ENTROPY} {options}", self.device), frames)
    }

    /// Returns the display's size in pixels.
    pub fn size(&self) -> [usize; 2] {
        let Picture { width, height, .. } = self.preview("test-card", 1, "--raw")[0];
        [width, height]
    }

    /// Describes the first pixel in which a frame on the wire differs from a picture of `lifelet device`.
    pub fn difference(
        &self,
        [width, height]: [usize; 2],
        frame: &[u32],
        preview: &Picture,
    ) -> Option<String> {
        let pitch = preview.width / width;
        let inset = preview.width % width + (pitch - 1) / 3;
        (0..width * height).map(|index| (index % width, index / width)).find_map(|(x, y)| {
            let level = (self.part.place)(x, y).map(|place| (self.part.decode)(frame[place]));
            let shown = preview.pixels[(y * pitch + inset) * preview.width + x * pitch + inset];
            let sent = self.part.look(level);
            (sent != shown).then(|| format!("{sent:?} for {shown:?} at {x},{y}"))
        })
    }

    /// Holds the wire to the pictures of `lifelet device`.
    #[track_caller]
    pub fn assert_equal(&self, seen: &Seen, previews: &[Picture]) {
        let size = self.size();
        assert_eq!(seen.frames.len(), previews.len());
        for (number, (frame, preview)) in seen.frames.iter().zip(previews).enumerate() {
            assert_eq!(self.difference(size, frame, preview), None, "in frame {number}");
        }
    }

    /// Asserts that a show plays as in the preview, and within the stack.
    #[track_caller]
    pub fn plays(&self, scenes: &str, frames: usize) -> Seen {
        self.pack(scenes);
        let seen = self.boot(frames, "");
        let mut previews = self.preview("test.show", 2 * frames, "");
        if matches!(self.part.kind, "hub75" | "unicorn") {
            // A fade starts with the picture before it, which a panel cannot tell from that.
            previews.dedup_by(|later, earlier| later.pixels == earlier.pixels);
        }
        self.assert_equal(&seen, &previews[..frames]);
        assert!(seen.stack < MOST_STACK_BYTES, "{} B of stack", seen.stack);
        seen
    }
}
