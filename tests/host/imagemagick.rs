//! Another decoder's reading of our animations.

use lifelet_tests::{lifelet, output};
use std::process::Command;

#[test]
#[ignore = "needs ImageMagick"]
fn a_gif_has_the_asked_frames_delay_loop_flag_and_pixels() {
    let folder = tempfile::tempdir().unwrap();
    let run = |mut command: Command| output(command.current_dir(&folder));
    let magick = |program: &str, args: &[&str]| {
        output(Command::new(program).args(args).current_dir(&folder))
    };
    let start = "run --soup 0.4 --size 40x30 --rule /2/3 --cell-size 3";

    run(lifelet(&format!("{start} --frames 500 --fps 25 -o forever.gif")));
    assert_eq!(
        magick("identify", &["-format", "%wx%h %T\n", "forever.gif"]),
        "120x90 4\n".repeat(500)
    );
    assert!(magick("identify", &["-verbose", "forever.gif[0]"]).contains("Iterations: 0"));

    run(lifelet(&format!("{start} -g 7 --loop once -o once.gif")));
    assert!(!magick("identify", &["-verbose", "once.gif[0]"]).contains("Iterations: 0"));
    run(lifelet(&format!("{start} -g 7 -o last.png")));
    // It fails if any pixel differs.
    magick("compare", &["-metric", "AE", "once.gif[7]", "last.png", "null:"]);
}
