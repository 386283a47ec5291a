// Lists the visible text whose contrast with what lies behind it is under 4.5 to 1.
() => {
  const rgba = (colour) => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);
  const linear = (value) =>
    value <= 10.31 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);

  function ground(element) {
    // Nothing is known of what lies under a transparent page.
    if (!element) return null;
    const colour = rgba(getComputedStyle(element).backgroundColor);
    return colour[3] === 1 ? colour : ground(element.parentElement);
  }

  const faint = [];
  for (const element of document.body.querySelectorAll("*")) {
    const words = [...element.childNodes].filter((node) => node.data?.trim());
    const exempt = element.closest(":disabled, .unseen") || !element.checkVisibility();
    if (!words.length || exempt) continue;
    const behind = ground(element);
    const ink = rgba(getComputedStyle(element).color);
    const [dark, light] = [ink, behind ?? ink].map(luminance).sort((a, b) => a - b);
    if ((light + 0.05) / (dark + 0.05) < 4.5) faint.push(words[0].data);
  }
  return faint;
};
