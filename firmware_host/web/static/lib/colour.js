// A team may be any colour from white to black, and must stay readable.

const channels = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));

function luminance(rgb) {
  const [r, g, b] = rgb
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function brightened(rgb) {
  return luminance(rgb) >= 0.25 ? rgb : brightened(rgb.map((value) => value + (255 - value) / 12));
}

/** Up to this luminance white ink has a contrast of 4.5 to 1 or more; above it, black has. */
const DARK = 0.18;

/** White reads better than black on a strong blue or red, so those are deepened to carry it. */
function deepened(rgb) {
  const borderline = luminance(rgb) > DARK && luminance(rgb) < 0.25;
  return borderline ? deepened(rgb.map((value) => Math.floor(value * 0.98))) : rgb;
}

/** Style variables: the colour, ink to write on it, and a shade that shows on a dark ground. */
export function teamStyle({ colour }) {
  const rgb = deepened(channels(colour));
  return {
    "--team": `rgb(${rgb})`,
    "--team-ink": luminance(rgb) > DARK ? "#000" : "#fff",
    "--team-bright": `rgb(${brightened(rgb).map(Math.round)})`,
  };
}
