//! What to tell someone whose board or display lifelet's firmware does not drive.

/// The advice for hardware that has none of its own.
const ANY: &str = "For other hardware, use the Arduino library (docs/arduino.md), stream to \
    firmware such as WLED (docs/streaming.md), or link the engine into Rust firmware (docs/linking.md)";

/// Parts of names, in lower-case letters and digits, and the way that serves them. The first match counts.
const WAYS: [(&[&str], &str); 8] = [
    (
        &["awtrix", "ulanzi", "tc001"],
        "AWTRIX needs no flashing: use `lifelet stream --size 32x8 --to artnet://HOST`. The Arduino \
         library also has a sketch for such a clock (docs/arduino.md)",
    ),
    (
        &["wled", "esp8266", "d1mini", "nodemcu"],
        "Put WLED on it, and use `lifelet stream --size WxH --to ddp://HOST` (docs/streaming.md)",
    ),
    (
        &["esp", "matrixportal", "tidbyt", "m5", "lilygo"],
        "Put WLED on it, and use `lifelet stream` (docs/streaming.md). To play with no computer, build \
         the Arduino library, which has sketches for HUB75 panels and LED matrices (docs/arduino.md)",
    ),
    (&["teensy", "samd", "arduino", "nrf52", "m4"], "Use the Arduino library (docs/arduino.md)"),
    (&["stm32", "riscv"], "Link the engine into Rust firmware (docs/linking.md) or C (docs/c.md)"),
    (
        &["rpi", "raspberrypi", "linux"],
        "A computer runs `lifelet stream --to -`, which pipes frames to any driver (docs/streaming.md)",
    ),
    (
        &["icn2053", "fm6353", "mbi505"],
        "Panels with these chips need another protocol. Drive one with an Arduino library that has \
         it, and draw on that with lifelet's (docs/arduino.md)",
    ),
    (
        &["ili9", "st77", "ssd13", "sh11", "hx83", "epaper", "eink", "ht16k33", "is31", "sharp"],
        "Draw on it through its Adafruit_GFX driver with the Arduino library (docs/arduino.md), or \
         through its embedded-graphics driver in Rust (docs/linking.md)",
    ),
];

/// Returns the way that serves some hardware, if its name is known.
pub(super) fn for_name(name: &str) -> Option<&'static str> {
    let name = super::name::letters_and_digits(name);
    let way = WAYS.iter().find(|(parts, _)| parts.iter().any(|part| name.contains(part)));
    way.map(|(_, way)| *way)
}

/// Returns the way that serves some hardware, or else all the ways.
pub fn advice(name: &str) -> &'static str {
    for_name(name).unwrap_or(ANY)
}
