//! Videos, and arrays for numpy.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::{Outcome, Sandbox, words};

/// Seconds and pixels.
type Frame = (f64, Vec<u8>);

/// Returns an APNG's size and frames.
fn apng(sandbox: &Sandbox, name: &str) -> ((u32, u32), Vec<Frame>) {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(sandbox.read(name))).read_info().unwrap();
    let count = reader.info().animation_control.unwrap().num_frames;
    let size = reader.info().size();
    let frame = |_| {
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let control = reader.info().frame_control.unwrap();
        (f64::from(control.delay_num) / f64::from(control.delay_den), pixels)
    };
    (size, (0..count).map(frame).collect())
}

#[test]
fn an_apng_has_each_generation_at_its_rate() {
    let sandbox = Sandbox::new();
    sandbox.ok("run glider --size 9x7 -g 4 --fps 60 -o a.apng");
    sandbox.ok("run glider --size 9x7 -g 4 -o last.png");
    let (size, frames) = apng(&sandbox, "a.apng");
    let last = sandbox.png("last.png");
    assert_eq!((size, frames.len(), frames[4].0), (last.0, 5, 1.0 / 60.0));
    assert!(frames[4].1 == last.1.as_flattened() && frames[3].1 != frames[4].1);
    sandbox.refuses("run glider -g 4 --fps 60 -o a.gif", "at most 50");
    sandbox.ok("device ws2812 --frames 3 --raw -o show.apng");
    assert_eq!(apng(&sandbox, "show.apng").1.len(), 3);
}

#[test]
fn a_creature_is_rescaled_to_fill_a_video() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json("run orbium --pixels 320x180 -g 1 -o a.apng");
    let radius: f64 = answer["rule"].as_str().unwrap()["lenia:R=".len()..][..2].parse().unwrap();
    assert!(
        radius > 40.0
            && (answer["mass"].as_f64().unwrap() / radius.powi(2) / 0.42 - 1.0).abs() < 0.1
    );
    let (size, frames) = apng(&sandbox, "a.apng");
    let lit_rows = frames[0].1.chunks(3 * 320).filter(|row| row.iter().any(|&part| part > 40));
    assert!(size == (320, 180) && lit_rows.count() > 60);
    sandbox.ok("run orbium --pixels 1x30000 -g 1 -o a.apng");
    for line in ["orbium --size 64x64", "acorn --rule lenia:life"] {
        let rule = |options: &str| sandbox.json(&format!("run {line} {options}"))["rule"].clone();
        assert_eq!(rule("--pixels 320x180 -g 1 -o a.apng"), rule(""));
    }
}

#[test]
fn an_array_has_the_cells_of_any_rule() {
    let sandbox = Sandbox::new();
    let array = |line: &str| {
        sandbox.ok(&format!("run {line} -o a.npy"));
        let bytes = sandbox.read("a.npy");
        assert_eq!((&bytes[..10], bytes[127]), (&b"\x93NUMPY\x01\x00\x76\x00"[..], b'\n'));
        (String::from_utf8(bytes[10..128].to_vec()).unwrap(), bytes[128..].to_vec())
    };
    let (header, states) = array("blinker -g 1");
    assert!(header.starts_with("{'descr': '|u1', 'fortran_order': False, 'shape': (3, 1), }"));
    assert_eq!(states, [1, 1, 1]);
    let (header, bytes) = array("prism --size 80x64 -g 3");
    assert!(header.contains("'<f4'") && header.contains("(3, 64, 80)"), "{header}");
    let sum: f32 =
        bytes.as_chunks().0[2 * 64 * 80..].iter().map(|&it| f32::from_le_bytes(it)).sum();
    let mass = sandbox.json("run prism --size 80x64 -g 3")["masses"][2].as_f64().unwrap();
    assert!((f64::from(sum) - mass).abs() < 0.01);
}

#[test]
fn a_missing_or_failing_ffmpeg_is_named_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.mp4", "earlier");
    let refuses = |cause: &str| {
        let mut command = sandbox.command(&words("run gun -g 50 -o a.mp4"));
        Outcome::of(command.env("PATH", sandbox.path()).spawn().unwrap())
            .assert_refusal("mp4", cause);
        assert_eq!(sandbox.text("a.mp4"), "earlier");
    };
    refuses("or write an .apng");
    sandbox.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n");
    std::fs::set_permissions(sandbox.path().join("ffmpeg"), PermissionsExt::from_mode(0o755))
        .unwrap();
    refuses("Unknown encoder");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_plays_back_the_frames_in_their_colors() {
    let sandbox = Sandbox::new();
    let line = "run iris --size 96x80 --cell-size 2 -g 5 --fps 60";
    sandbox.ok(&format!("{line} -o a.apng"));
    let expected = Vec::from_iter(apng(&sandbox, "a.apng").1.into_iter().flat_map(|frame| frame.1));
    for name in ["a.mp4", "a.webm"] {
        sandbox.ok(&format!("{line} -o {name}"));
        let options = format!("-i {name} -r 60 -f rawvideo -pix_fmt rgb24 -");
        let played =
            Command::new("ffmpeg").args(words(&options)).current_dir(sandbox.path()).output();
        let played = played.unwrap().stdout;
        let error: usize =
            played.iter().zip(&expected).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
        assert!(played.len() == expected.len() && error < 3 * played.len(), "{name}: {error}");
    }
    sandbox.ok("run glider --pixels 33x21 -g 1 -o odd.mp4");
    sandbox.refuses("run glider --size 9x9 --pixels 5000x100 -g 1 -o wide.mp4", "at most 4096");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ctrl_c_leaves_no_unfinished_video() {
    let sandbox = Sandbox::new();
    let files =
        || sandbox.path().read_dir().unwrap().flatten().filter(|it| it.path().is_dir()).count();
    let mut command = sandbox.command(&words("run glider --size 9x9 -g 100000000 -o a.mp4"));
    let mut child = command.env("TMPDIR", sandbox.path()).spawn().unwrap();
    while files() == 0 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    crate::stream::press_ctrl_c(&child);
    Outcome::of(child).assert_refusal("mp4", "Ctrl-C");
    assert_eq!(sandbox.path().read_dir().unwrap().count(), 0);
}
