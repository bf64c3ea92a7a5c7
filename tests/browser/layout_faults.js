// All that is wrong with a step's layout, in words. `scrolling` lists what may scroll.
(scrolling) => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const boxes = "html, [data-testid=stMain], .st-key-words, .board, .b-scroll, .b-grid, .b-readout, .katex-display";
  for (const box of all(boxes)) {
    const [down, across] = [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth];
    if (across > 1 || (down > 2 && !box.matches(`.katex-display${scrolling}`))) {
      faults.push(`${box.className || box.tagName} overflows by ${across}, ${down}`);
    }
  }
  for (const one of all(".board, .b-chart, .b-checklist, .st-key-step-next, .st-key-step-back")) {
    const { top, bottom, left, right } = one.getBoundingClientRect();
    if (top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1) faults.push(`${one.className} is off screen`);
  }
  for (const area of all(".b-area")) if (area.clientHeight < 70) faults.push(`a chart is ${area.clientHeight} px high`);
  for (const label of all(".textpoint text")) {
    const [box, chart] = [label, label.closest(".b-plot")].map((one) => one.getBoundingClientRect());
    if (box.width && (box.left < chart.left - 2 || box.right > chart.right + 2 || box.top < chart.top - 3)) faults.push(`“${label.textContent}” is cut off`);
  }
  return faults;
}
