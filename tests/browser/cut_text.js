// Lists the visible words that are broken over two lines, or sliced by the box that holds them.
() => {
  function isSliced(rect, element) {
    if (!element) return false;
    const { overflowY, textOverflow } = getComputedStyle(element);
    // An ellipsis or a scroll bar says that there is more.
    if (textOverflow === "ellipsis" || overflowY === "auto") return false;
    const { top, bottom, left, right } = element.getBoundingClientRect();
    // A font's own box is taller than its letters.
    const slack = rect.height / 5;
    const outside =
      rect.top < top - slack ||
      rect.bottom > bottom + slack ||
      rect.left < left - 1 ||
      rect.right > right + 1;
    return (overflowY === "hidden" && outside) || isSliced(rect, element.parentElement);
  }

  const cut = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement;
    if (element.closest(".unseen") || !element.checkVisibility()) continue;
    for (const { 0: word, index } of node.data.matchAll(/\p{L}+/gu)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const rects = [...range.getClientRects()];
      const broken = new Set(rects.map(({ top }) => top)).size > 1;
      if (broken || rects.some((rect) => isSliced(rect, element))) cut.push(word);
    }
  }
  return cut;
};
