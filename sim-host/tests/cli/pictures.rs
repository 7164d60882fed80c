//! PNG, GIF and folders of frames.

use std::io::Cursor;

use crate::Sandbox;

pub fn decode_png(bytes: &[u8]) -> ((u32, u32), Vec<[u8; 3]>) {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    ((info.width, info.height), pixels.as_chunks().0.to_vec())
}

/// A character for each pixel: the first letter of its colour's name, or k for black.
fn sketch(bytes: &[u8]) -> Vec<String> {
    let ((width, _), pixels) = decode_png(bytes);
    let letter = |pixel: &[u8; 3]| match pixel {
        [0, 0, 0] => 'k',
        [255, 255, 255] => 'w',
        [255, 0, 0] => 'r',
        [0, 0, 255] => 'b',
        _ => '?',
    };
    pixels.chunks(width as usize).map(|row| row.iter().map(letter).collect()).collect()
}

#[test]
fn a_png_has_the_asked_cell_size_and_colours() {
    let sandbox = Sandbox::new();
    sandbox.write("in.rle", "x = 2, y = 1, rule = /2/3:T3,1\nAB!");
    sandbox.ok("run in.rle --cell-size 3 --background white --cell-color #f00 --grid-color black --theme mono -o a.png");
    assert_eq!(sketch(&sandbox.read("a.png")), ["rrk??kwwk", "rrk??kwwk", "kkkkkkkkk"]);
    sandbox.ok("run in.rle --cell-size 1 --palette black,white,blue -o a.png");
    assert_eq!(sketch(&sandbox.read("a.png")), ["wbk"]);
}

#[test]
fn a_transparent_background_is_see_through_and_cells_of_its_colour_are_not() {
    let sandbox = Sandbox::new();
    let options =
        "--size 3x3 --cell-size 1 --theme mono --background transparent --cell-color black";
    let expected = [0, 0, 0, 255, 255, 255, 0, 0, 0];
    let alphas = |pixels: &[u8]| pixels.iter().copied().skip(3).step_by(4).collect::<Vec<_>>();

    sandbox.ok(&format!("run blinker {options} -o a.png"));
    let mut decoder = png::Decoder::new(Cursor::new(sandbox.read("a.png")));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 36];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!(alphas(&pixels), expected);

    sandbox.ok(&format!("run blinker {options} --frames 2 -o a.gif"));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(Cursor::new(sandbox.read("a.gif"))).unwrap();
    let frame = decoder.read_next_frame().unwrap().unwrap();
    assert_eq!(alphas(&frame.buffer), expected);
    assert_eq!(frame.dispose, gif::DisposalMethod::Background);
}

#[test]
fn frames_of_a_growing_board_all_show_the_same_cells() {
    let sandbox = Sandbox::new();
    sandbox.ok("run glider -g 9 --steps-per-frame 4 --cell-size 1 --theme mono -o film/");
    let frames =
        [0, 1, 2, 3].map(|number| sketch(&sandbox.read(&format!("film/frame-0000{number}.png"))));
    assert_eq!(sandbox.path().join("film").read_dir().unwrap().count(), 4);
    assert_eq!(
        [&frames[0][4], &frames[1][5], &frames[2][6]],
        ["kkwwwkkkk", "kkkwwwkkk", "kkkkwwwkk"]
    );
}

#[test]
fn a_gif_keeps_its_frame_rate_on_average() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("run blinker --frames 6 --fps 30 --loop once -o a.gif")["generation"],
        5
    );
    let decoder = gif::DecodeOptions::new().read_info(Cursor::new(sandbox.read("a.gif"))).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Finite(0));
    assert_eq!(
        decoder.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(),
        [3, 4, 3, 3, 4, 3]
    );
    sandbox.refuses("run blinker --fps 60 -o a.gif", "0.01 to 50");
}
