// The models of displays, by their names in a device file.

import { hub75 } from "./hub75.js";
import { sh1106, ssd1306 } from "./oled.js";
import { apa102, gc9a01, ili9341, max7219, st7735, st7789 } from "./spi.js";
import { unicorn } from "./unicorn.js";
import { ws2812 } from "./ws2812.js";

/** @type {Record<string, import("./wire.js").Display>} */
export const displays = {
  ssd1306,
  sh1106,
  st7789,
  st7735,
  ili9341,
  gc9a01,
  max7219,
  ws2812,
  apa102,
  hub75,
  unicorn,
};
