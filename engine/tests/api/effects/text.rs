use super::Film;

/// The columns and the rows that have any lit pixel.
fn extent(film: &Film) -> (usize, usize) {
    let rows = film.rows();
    let lit: Vec<_> = rows.iter().filter(|row| row.contains('#')).collect();
    let left = lit.iter().filter_map(|row| row.find('#')).min().unwrap();
    let right = lit.iter().filter_map(|row| row.rfind('#')).max().unwrap();
    (right + 1 - left, lit.len())
}

/// How many bands of rows are lit.
fn lines(film: &Film) -> usize {
    film.rows().split(|row| !row.contains('#')).filter(|band| !band.is_empty()).count()
}

#[test]
fn a_long_name_is_whole_and_large_on_two_lines_for_as_long_as_it_is_held() {
    let mut film = Film::new("scene; text Alexandra Petrova; hold 5s", 128, 64);
    let first = film.rows();
    assert_eq!(lines(&film), 2);
    assert!(extent(&film).0 > 90 && extent(&film).1 >= 24, "{:?}", extent(&film));
    assert_eq!(film.go_to(4999).rows(), first);
    assert_ne!(film.go_to(5000).rows(), first);
}

#[test]
fn short_text_is_larger_and_on_one_line() {
    let film = Film::new("scene; text ADA", 128, 64);
    assert_eq!(lines(&film), 1);
    assert!(extent(&film).1 >= 40, "{:?}", extent(&film));
}

#[test]
fn each_letter_has_a_shape_of_its_own() {
    let mut shapes: Vec<_> = "eéèêëęěEÉЖжΩωßłñ"
        .chars()
        .map(|letter| Film::new(&format!("scene; text {letter}"), 20, 20).rows())
        .collect();
    shapes.sort();
    shapes.dedup();
    assert_eq!(shapes.len(), 16);
}

#[test]
fn text_that_does_not_fit_scrolls_to_its_end_before_the_rule_takes_it() {
    let mut film = Film::new("scene; text I  L; hold 0s; rule B/S", 5, 5);
    assert_eq!(film.rows(), ["###..", ".#...", ".#...", ".#...", "###.."]);
    let mut last = film.rows();
    while film.lit() > 0 || film.now_ms < 1700 {
        last = film.rows();
        film.next();
    }
    assert_eq!(last, ["..#..", "..#..", "..#..", "..#..", "..###"]);
}

#[test]
fn a_logo_goes_beside_text_on_a_wide_display_and_above_it_on_a_tall_one() {
    let scene = "scene; rle 3o$3o$3o!; text T; font capitals";
    assert_eq!(
        Film::new(scene, 9, 5).rows(),
        [".....###.", ".###..#..", ".###..#..", ".###..#..", "......#.."]
    );
    assert_eq!(
        Film::new(scene, 3, 9).rows(),
        ["###", "###", "###", "...", "###", ".#.", ".#.", ".#.", ".#."]
    );
}

#[test]
fn a_program_gives_a_scene_text_and_bad_text_changes_nothing() {
    let mut film = Film::new("scene; hold 9s; scene; rule W30", 32, 8);
    let clock = Film::new("scene; text 09:41", 32, 8).rows();
    film.player.show_text("09:41").unwrap();
    assert_eq!(film.rows(), clock);

    for bad in ["", "日本", &"a".repeat(201)] {
        assert!(film.player.show_text(bad).is_err());
    }
    film.player.go_to_scene(1).unwrap();
    assert_eq!(film.lit(), 1);
    film.player.go_to_scene(0).unwrap();
    assert_eq!(film.rows(), clock);
}

#[test]
fn lettering_scrolls_from_the_end_that_is_read_first() {
    assert_eq!(Film::new("scene; lettering 2o5bo!", 4, 1).rows(), ["##.."]);
    assert_eq!(Film::new("scene; lettering rtl 2o5bo!", 4, 1).rows(), ["...#"]);
}
