//! Arithmetic on levels that are held as bit planes, 32 channels at a time.
//!
//! A scan is a list of groups of eight planes, the lowest bit first. Each plane is `plane_words` long.

pub(super) const PLANES: usize = 8;

/// Adds up all the levels.
pub(super) fn level_sum(scan: &[u32], plane_words: usize) -> u32 {
    let ones = |plane: &[u32]| plane.iter().map(|word| word.count_ones()).sum::<u32>();
    let planes = scan.chunks(plane_words).enumerate();
    planes.map(|(index, plane)| ones(plane) << (index % PLANES)).sum()
}

/// Scales each level by `gain` 256ths. A level above 0 stays above 0.
pub(super) fn dim(scan: &mut [u32], plane_words: usize, gain: u8) {
    for group in scan.chunks_mut(PLANES * plane_words) {
        for word in 0..plane_words {
            let levels = core::array::from_fn(|plane| group[plane * plane_words + word]);
            let lit = nonzero(&levels);
            if lit == 0 {
                continue;
            }
            let mut dimmed = multiply(&levels, gain);
            dimmed[0] |= lit & !nonzero(&dimmed);
            for (plane, bits) in dimmed.into_iter().enumerate() {
                group[plane * plane_words + word] = bits;
            }
        }
    }
}

/// Returns a mask of the levels that are not 0.
fn nonzero(levels: &[u32; PLANES]) -> u32 {
    levels.iter().fold(0, |mask, plane| mask | plane)
}

/// Returns the high byte of each level times `gain`, by shifting and adding.
fn multiply(levels: &[u32; PLANES], gain: u8) -> [u32; PLANES] {
    let mut product = [0; 2 * PLANES];
    for shift in (0..PLANES).filter(|shift| gain >> shift & 1 == 1) {
        let mut carry = 0;
        for (sum, &addend) in product[shift..].iter_mut().zip(levels) {
            let half_sum = *sum ^ addend;
            let next_carry = *sum & addend | half_sum & carry;
            *sum = half_sum ^ carry;
            carry = next_carry;
        }
        product[shift + PLANES] = carry;
    }
    core::array::from_fn(|plane| product[PLANES + plane])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_is_scaled_by_every_gain_and_stays_lit() {
        // Level `n` is in bit `n % 32` of word `n / 32` of each plane.
        let bit = |plane: usize, level: usize| (level as u32 >> plane & 1) << (level % 32);
        let word = |at: usize| (0..32).map(|lane| bit(at / 8, at % 8 * 32 + lane)).sum();
        let levels: [u32; 64] = core::array::from_fn(word);
        assert_eq!(level_sum(&levels, 8), (0..256).sum());
        for gain in 0..=255 {
            let mut scan = levels;
            dim(&mut scan, 8, gain);
            for level in 0..256 {
                let bit =
                    |plane: usize| (scan[plane * 8 + level / 32] >> (level % 32) & 1) << plane;
                let expected = (level * usize::from(gain) / 256).max(level.min(1));
                assert_eq!((0..PLANES).map(bit).sum::<u32>() as usize, expected);
            }
        }
    }
}
