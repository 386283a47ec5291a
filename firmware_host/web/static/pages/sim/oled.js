// The OLED, from the bytes that the driver put on the bus.

import { $ } from "../../lib/dom.js";

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [205, 242, 255];

export function showPicture({ pages, contrast }) {
  const bytes = atob(pages);
  const picture = new ImageData(WIDTH, HEIGHT);
  const dot = [...LIT, 130 + Math.min(125, contrast * 2)];
  for (let y = 0; y < HEIGHT; y++) {
    for (let x = 0; x < WIDTH; x++) {
      // A page is a strip of upright bytes, with bit 0 on top.
      const lit = (bytes.charCodeAt((y >> 3) * WIDTH + x) >> (y & 7)) & 1;
      if (lit) picture.data.set(dot, (y * WIDTH + x) * 4);
    }
  }
  $("#oled").getContext("2d").putImageData(picture, 0, 0);
}
