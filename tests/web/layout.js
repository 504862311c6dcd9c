// Runs in the page, after explorer.js. It lists what is cut off, broken or hidden on the screen.

window.layoutFaults = () => {
  const { CONTROLS, all, isShown, labelOf, topmost } = explorer;
  const LONGEST_WORD = 12; // A longer one may be broken across lines.
  const LEAST_OF_A_NAME = 3; // em. In a list of scores, a name may end in "…".
  const SLACK = 2; // pixels
  const faults = [];
  const root = document.documentElement;
  const styles = new Map();
  const styleOf = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);

  /** Whether text at this place lies outside the screen, a control, or a box that cuts it off. */
  function isCutOff(area, element) {
    const [middle, reach] = [area.y + area.height / 2, area.height / 4];
    for (let box = element; box !== root; box = box.parentElement) {
      const { overflowX, overflowY } = styleOf(box);
      const scrolls = overflowY === "auto";
      if (overflowX === "visible" && !box.matches("button, a, li, td, th, section")) continue;
      if (scrolls && !box.matches("dialog")) return false;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      if (area.left < left - SLACK || area.right > right + SLACK) return true;
      if (scrolls) return false;
      if (middle - reach < top || middle + reach > bottom) return true;
    }
    return area.left < -SLACK || area.right > root.clientWidth + SLACK;
  }

  function checkText(node) {
    const element = node.parentElement;
    if (!node.data.trim() || element.closest("svg, option, #effects, .mark")) return;
    if (!isShown(element) || element.closest("h1")?.clientWidth <= 1) return;
    if (element.matches(".scores bdi, .standings ol bdi")) {
      const least = LEAST_OF_A_NAME * parseFloat(styleOf(element).fontSize);
      const isTooShort = element.clientWidth < Math.min(least, element.scrollWidth - 1);
      return isTooShort && faults.push(`too little of the name "${node.data}"`);
    }
    const range = new Range();
    range.selectNode(node);
    const lines = [...range.getClientRects()];
    if (lines.some((line) => isCutOff(line, element))) faults.push(`"${node.data}" is cut off`);
    if (lines.length < 2 || element.closest("th, td")) return;
    for (const { 0: word, index } of node.data.matchAll(/[\p{L}\d]+/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const isBroken = word.length <= LONGEST_WORD && range.getClientRects().length > 1;
      if (isBroken) faults.push(`"${word}" is broken in "${node.data}"`);
    }
  }

  function isOnTop(control) {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }

  /** In the Play view, a control must be in sight without scrolling. */
  function checkControl(control) {
    if (isOnTop(control)) return;
    if (!control.closest("#play") || control.closest(".side")) {
      control.scrollIntoView({ block: "center", inline: "center" });
    }
    if (!isOnTop(control)) faults.push(`"${labelOf(control)}" is hidden`);
  }

  const texts = document.createTreeWalker(topmost(), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) checkText(texts.currentNode);
  all(CONTROLS).filter(isShown).forEach(checkControl);
  if (root.scrollWidth > root.clientWidth) faults.push("the page scrolls sideways");
  const mustFit = topmost().querySelector("#play, .tv");
  if (mustFit && root.scrollHeight > root.clientHeight + 1) {
    faults.push(`the page is ${root.scrollHeight - root.clientHeight} px too tall`);
  }
  scrollTo(0, 0);
  topmost().scrollTo(0, 0);
  return faults;
};

// Other languages need about a third more room than English.
window.lengthenWords = () => {
  const createTextNode = document.createTextNode.bind(document);
  const longer = (word) => word + word.slice(0, Math.round(word.length / 3)).toLowerCase();
  document.createTextNode = (text) => createTextNode(text.replace(/\p{L}{2,9}(?!\p{L})/gu, longer));
};
