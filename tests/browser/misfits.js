/** Lists what is cut off, overlaps something else, or is too small for a finger. */
window.misfits = () => {
  const faults = new Set();
  const root = document.querySelector("dialog[open]") ?? document.body;
  const name = (part) => `${part.id || part.localName} "${part.textContent.trim().slice(0, 24)}"`;
  const shows = (part) =>
    part.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !part.closest(".unseen, .table, svg, option, textarea");
  const meet = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isSome = (box) => box.right - box.left > 1.5 && box.bottom - box.top > 1.5;
  const juts = (box, frame, start, end) =>
    box[start] < frame[start] - 1 || box[end] > frame[end] + 1;

  const pieces = [];
  /** Notes the part of a box that is on show, and whether the rest can be scrolled to. */
  function place(part, whole) {
    let box = meet(whole, whole);
    // A badge hangs over the edge of its button by design.
    const frames = part.matches(".streak") ? ".panel" : "button, .button, .panel, td, th";
    for (let outer = part; outer !== document.documentElement; outer = outer.parentElement) {
      const { overflowX, overflowY, textOverflow } = getComputedStyle(outer);
      if (overflowX === "visible" && !outer.matches(frames)) continue;
      const frame = outer.getBoundingClientRect();
      const across = overflowX !== "auto" && textOverflow !== "ellipsis";
      const lost =
        (across && juts(box, frame, "left", "right")) ||
        (overflowY !== "auto" && juts(box, frame, "top", "bottom"));
      if (lost) faults.add(`${name(part)} is cut off by ${outer.id || outer.localName}`);
      box = meet(box, frame);
      if (!isSome(box)) return;
    }
    if (juts(box, { left: 0, right: innerWidth }, "left", "right"))
      faults.add(`${name(part)} is off the screen`);
    pieces.push({ part, box });
  }

  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const part = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !shows(part)) continue;
    range.selectNode(texts.currentNode);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      place(part, { left, right, top: top + height / 5, bottom: bottom - height / 5 });
    }
  }
  for (const control of root.querySelectorAll("a, button, input, select, summary")) {
    if (!shows(control)) continue;
    if (!control.matches("a:not(.button)")) place(control, control.getBoundingClientRect());
    const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
    const inSentence = control.matches(":is(p, li, small, h2, .helptext) a");
    // Seven days at 44 px are wider than the narrowest phone.
    const least = control.closest(".calendar") ? height : Math.min(width, height);
    if (least < 43.5 && !inSentence) faults.add(`${name(control)} is under 44 px`);
  }

  pieces.forEach(({ part, box }, index) => {
    for (const other of pieces.slice(0, index)) {
      const touch = isSome(meet(box, other.box));
      if (touch && !part.contains(other.part) && !other.part.contains(part))
        faults.add(`${name(part)} overlaps ${name(other.part)}`);
    }
  });
  for (const message of root.querySelectorAll(".notices > div, .status > *")) {
    const box = meet(
      message.getBoundingClientRect(),
      message.parentElement.getBoundingClientRect(),
    );
    for (const pile of root.querySelectorAll(".pile")) {
      if (isSome(meet(box, pile.getBoundingClientRect())))
        faults.add(`${name(message)} covers the cards`);
    }
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.add("the page scrolls sideways");
  return [...faults];
};
