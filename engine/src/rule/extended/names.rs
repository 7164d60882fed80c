//! Extended rules that go by name.

use crate::rule::NamedRule;
use crate::rule::names::named;

/// The names that [`ExtendedRule::parse`](super::ExtendedRule::parse) knows. A rule with several has
/// its usual one first.
pub const EXTENDED_RULES: &[NamedRule] = &[
    named("WireWorld", "WireWorld"),
    // Larger than Life
    named("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    named("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    named("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    named("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    named("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    named("Majority", "R4,C0,M1,S41..81,B41..81,NM"),
    named("Majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    named("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
    named("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    // Cyclic, as MCell names them
    named("CCA", "R1/T1/C14/NN"),
    named("Cubism", "R2/T5/C3/NN"),
    named("Cyclic spirals", "R3/T5/C8/NM"),
    named("Fossil debris", "R2/T9/C4/NM"),
    named("Lava lamp", "R2/T10/C3/NM"),
    named("Perfect spirals", "R1/T3/C4/NM"),
    named("Squarish spirals", "R2/T2/C6/NN"),
    named("Stripes", "R3/T4/C5/NN"),
    named("Turbulent phase", "R2/T5/C8/NM"),
];
