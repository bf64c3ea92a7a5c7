// The text on the page that is too small to read on a phone.
() => {
  const found = new Set();
  const texts = document.createTreeWalker(document.querySelector("[data-testid=stMain]"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: holder } = texts.currentNode;
    const seen = /[^\s\u200b]/.test(data) && holder.checkVisibility() && !holder.closest(".katex-mathml");
    if (seen && parseFloat(getComputedStyle(holder).fontSize) < 11.99) found.add(`“${data}” is under 12 px`);
  }
  return [...found];
}
