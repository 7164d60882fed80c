//! The `@COLORS` section.

use super::Line;

type Rgb = [u8; 3];

// Golly's colours for the states that a file leaves out.
const USUAL_BACKGROUND: Rgb = [48, 48, 48];
const USUAL_GRADIENT: [Rgb; 2] = [[255, 0, 0], [255, 255, 0]];

/// One for each state, as `0xRRGGBB`. As in Golly, words may follow the numbers, and other lines are
/// passed over.
pub fn read(lines: &[Line<'_>], states: u16) -> Vec<u32> {
    let mut colors = vec![USUAL_BACKGROUND; states.into()];
    fill_gradient(&mut colors[1..], USUAL_GRADIENT);
    for (_, line) in lines {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).collect();
        match numbers[..] {
            [r, g, b, r2, g2, b2, ..] => fill_gradient(&mut colors[1..], [[r, g, b], [r2, g2, b2]]),
            [state, r, g, b, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = [r, g, b]
            }
            _ => {}
        }
    }
    colors.into_iter().map(|[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect()
}

fn fill_gradient(colors: &mut [Rgb], [first, last]: [Rgb; 2]) {
    let steps = (colors.len() - 1).max(1);
    for (step, color) in colors.iter_mut().enumerate() {
        *color = std::array::from_fn(|channel| {
            let sum =
                usize::from(first[channel]) * (steps - step) + usize::from(last[channel]) * step;
            (sum / steps) as u8
        });
    }
}
