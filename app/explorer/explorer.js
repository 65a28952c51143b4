// The pages of `godwit report` are whole without this. It adds the grid's tip, the filters and the choice of models.
// It is one classic script because browsers load no modules from disk.

/**
 * @param {string} selector
 * @param {ParentNode} [within]
 */
const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * Keeps some controls and the address's fragment in step, so that every view has a link.
 * @param {HTMLElement} container
 * @param {(given: URLSearchParams) => void} show
 */
function followFragment(container, show) {
  const controls = /** @type {HTMLInputElement[]} */ (all("[name]", container));
  const update = () => {
    const given = new URLSearchParams(location.hash.slice(1));
    show(given);
    for (const control of controls) {
      const value = given.get(control.name) ?? "";
      if (control.value !== value) control.value = value;
    }
  };
  container.addEventListener("input", () => {
    history.replaceState(
      null,
      "",
      `#${new URLSearchParams(controls.map(({ name, value }) => [name, value]))}`,
    );
    update();
  });
  addEventListener("hashchange", update);
  update();
}

/** @param {HTMLElement} filters */
function filterTraces(filters) {
  const rows = all(".traces tbody tr").map((row) => ({ row, text: row.textContent.toLowerCase() }));
  followFragment(filters, (given) => {
    const words = given.get("words")?.toLowerCase().split(/\s+/) ?? [];
    const trait = given.get("trait");
    for (const { row, text } of rows) {
      const fits = ["run", "category", "outcome"].every(
        (key) => !given.get(key) || given.get(key) === row.dataset[key],
      );
      const hasTrait = !trait || row.dataset.traits?.split(" ").includes(trait);
      row.hidden = !(fits && hasTrait && words.every((word) => text.includes(word)));
    }
    const shown = rows.filter(({ row }) => !row.hidden).length;
    for (const count of all("#count")) count.textContent = `${shown} of ${rows.length} traces`;
  });
}

/** @param {HTMLElement} choice */
function pairTraces(choice) {
  const articles = all("article");
  const keys = articles.map(({ dataset }) => dataset.run ?? "");
  followFragment(choice, (given) => {
    const first = keys.find((key) => key === given.get("a")) ?? keys[0] ?? "";
    const others = ["", ...keys.filter((key) => key !== first)];
    const second = others.find((key) => key === given.get("b")) ?? others[1] ?? "";
    given.set("a", first);
    given.set("b", second);
    for (const article of articles) {
      article.hidden = ![first, second].includes(article.dataset.run ?? "");
      if (article.dataset.run === first) article.parentElement?.prepend(article);
    }
    for (const link of /** @type {HTMLAnchorElement[]} */ (all(".crumbs a"))) link.hash = String(given);
  });
}

/** @param {HTMLElement} tip */
function explainSquares(tip) {
  /** @param {HTMLElement} square */
  const show = (square) => {
    const lines = [square.ariaLabel, square.dataset.verdict, square.dataset.reason];
    for (const [index, line] of [...tip.children].entries()) line.textContent = lines[index] ?? "";
    square.setAttribute("aria-describedby", tip.id);
    tip.hidden = false;
    const { left, top, bottom } = square.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tip;
    const room = document.documentElement.clientWidth - width - 8;
    tip.style.left = `${scrollX + Math.max(8, Math.min(left - width / 2, room))}px`;
    tip.style.top = `${scrollY + (bottom + height + 16 > innerHeight ? top - height - 8 : bottom + 8)}px`;
  };
  const hide = () => {
    tip.hidden = true;
  };
  /** @type {Record<string, [down: number, across: number]>} */
  const moves = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  for (const grid of all(".grid")) {
    const rows = all("tbody tr", grid).map((row) => all("a", row));
    for (const [y, row] of rows.entries()) {
      for (const [x, square] of row.entries()) {
        for (const type of ["mouseenter", "focus"]) square.addEventListener(type, () => show(square));
        for (const type of ["mouseleave", "blur"]) square.addEventListener(type, hide);
        square.addEventListener("keydown", (event) => {
          if (event.key === "Escape") hide();
          const move = event.altKey ? undefined : moves[event.key];
          if (!move) return;
          event.preventDefault();
          rows[y + move[0]]?.[x + move[1]]?.focus();
        });
      }
    }
  }
}

for (const filters of all("#filters")) filterTraces(filters);
for (const choice of all("#pair")) pairTraces(choice);
for (const tip of all("#tip")) explainSquares(tip);
