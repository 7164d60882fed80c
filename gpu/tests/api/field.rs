use embedded_graphics::{image::Image, mock_display::MockDisplay, pixelcolor::Gray8, prelude::*};
use lifelet::prelude::*;
use lifelet_gpu::Field;

use crate::rule;

fn ramp() -> Field {
    Field::from_fn(Size::new(3, 2), |cell| (cell.x + 3 * cell.y) as f32 / 5.0).unwrap()
}

#[test]
fn it_draws_as_levels_and_zooms_out_to_the_highest() {
    let field = ramp();
    let greys = (0..=255).map(Gray8::new).collect::<Vec<_>>();
    for (cells_per_pixel, pattern) in [(1, &["036", "9CF"][..]), (2, &["CF"])] {
        let mut display = MockDisplay::new();
        let picture = Picture::new(&field, &greys).with_cells_per_pixel(cells_per_pixel);
        Image::new(&picture, Point::zero()).draw(&mut display).unwrap();
        display.assert_pattern(pattern);
    }
}

#[test]
fn turning_is_clockwise_and_keeps_the_mass() {
    let turned = ramp().rotated(90.0).unwrap();
    assert_eq!(
        (turned.size(), turned.cells()),
        (Size::new(2, 3), &[0.6, 0.0, 0.8, 0.2, 1.0, 0.4][..])
    );
    let mut disc = Field::new(Size::new(21, 21)).unwrap();
    disc.dab(Point::new(10, 10), 10.0, 1.0);
    assert!((disc.rotated(33.0).unwrap().mass() / disc.mass() - 1.0).abs() < 0.005);
    assert_eq!(disc.rotated(f32::NAN).unwrap().mass(), 0.0);
}

#[test]
fn a_creature_across_the_edges_has_a_center_and_an_extent() {
    let mut field = Field::with_channels(Size::new(20, 10), 2).unwrap();
    assert_eq!(field.center(), None);
    field.set_in(0, Point::new(18, 9), 0.25);
    field.set_in(1, Point::new(2, 1), 0.75);
    let [x, y] = field.center().unwrap();
    assert!((x - 1.0).abs() < 1e-4 && (y - 0.5).abs() < 1e-4, "{x}, {y}");
    assert_eq!((field.extent(0.1), field.extent(0.5)), (Size::new(5, 3), Size::new(1, 1)));
    assert_eq!(field.centered().live_bounds().unwrap().size, Size::new(5, 3));
    assert_eq!(field.masses(), [0.25, 0.75]);
}

#[test]
fn a_dab_is_soft_and_says_where_it_went() {
    let mut field = Field::new(Size::new(8, 1)).unwrap();
    let area = field.dab(Point::new(1, 0), 2.0, 1.0);
    assert_eq!((area.columns(), &field.cells()[..4]), (0..4, &[0.5625, 1.0, 0.5625, 0.0][..]));
    field.dab(Point::new(i32::MAX, i32::MIN), f32::NAN, f32::NAN);
    field.dab(Point::new(1, 0), 1.0, -0.75);
    assert_eq!(field.cells()[..3], [0.5625, 0.25, 0.5625]);
}

#[test]
fn a_soup_follows_its_seed_and_density() {
    let soup = |percent, seed| {
        let mut field = Field::new(Size::new(300, 300)).unwrap();
        field.fill_soup(Soup::new(Density::percent(percent), seed), &rule(""));
        field
    };
    assert!(soup(20, 1) == soup(20, 1) && soup(20, 1) != soup(20, 2));
    let covered = soup(20, 1).cells().iter().filter(|&&cell| cell > 0.0).count();
    assert!((14_000..19_000).contains(&covered), "{covered}");
    assert_eq!(soup(0, 1).mass(), 0.0);
}
