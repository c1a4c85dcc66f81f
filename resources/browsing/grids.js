// Lays out a data grid as one table. Its rows may be no table at all, or split into pinned and scrolling halves.
// Roles and geometry decide; no class name does.
var pluckGrids = (() => {
  "use strict";
  const GRID = "[role=grid], [role=treegrid], [role=table]";
  const ARIA_PARTS = { row: "[role=row]", header: "[role=columnheader]", cell: "[role=gridcell], [role=cell], [role=rowheader]" };
  const CONTROL = "a, button, select, [role=button]";

  const box = (element) => element.getBoundingClientRect();
  const index = (element, name) => Number(element.getAttribute(name));
  const own = (grid, selector) =>
    [...grid.querySelectorAll(selector)].filter((part) => part.closest(GRID) === grid && part.checkVisibility());
  const isUnmarked = (grid) => grid instanceof HTMLTableElement || pluckUnmarked.isGrid(grid);

  function cellsOf(grid) {
    if (isUnmarked(grid)) return pluckUnmarked.partsOf(grid).cells;
    return own(grid, ARIA_PARTS.cell).filter((one) => !grid.contains(one.parentElement.closest(ARIA_PARTS.cell)));
  }

  function partsOf(grid) {
    if (isUnmarked(grid)) return pluckUnmarked.partsOf(grid);
    const cells = cellsOf(grid);
    const marked = own(grid, ARIA_PARTS.header).filter((header) => header.textContent.trim());
    return {
      cells,
      headers: marked.length ? marked : textsAbove(grid, cells),
      // Some grids have only cells, and no element for a row.
      rowOf: (cell) => cell.closest(ARIA_PARTS.row) ?? cell,
      all: [...grid.querySelectorAll(Object.values(ARIA_PARTS).join())],
    };
  }

  function findUnmarked() {
    pluckUnmarked.find((element) => {
      for (let part = element; part; part = part.parentElement) if (isGrid(part, part.localName)) return true;
      return [...element.querySelectorAll(GRID)].some((part) => isGrid(part, part.localName));
    });
  }

  // A grid that is one real table needs no rewriting.
  function isGrid(element, name) {
    if (pluckUnmarked.isGrid(element)) return true;
    if (name === "table" || !Element.prototype.matches.call(element, GRID)) return false;
    // With no marked headers, it may be a list of cards. Numbered cells with no rows around them never are.
    if (!element.querySelector(ARIA_PARTS.header)) {
      return !element.querySelector(ARIA_PARTS.row) && Boolean(element.querySelector("[aria-rowindex][aria-colindex]"));
    }
    const tables = new Set(Array.from(element.querySelectorAll(ARIA_PARTS.cell), (cell) => cell.closest("table")));
    return tables.size > 1 || [...tables].some((table) => !element.contains(table));
  }

  // The header of each column, the rows in reading order with their halves joined, and whatever else the grid holds.
  function layoutOf(grid) {
    const { cells, headers, rowOf, all } = partsOf(grid);
    const rowIndex = (cell) => index(rowOf(cell), "aria-rowindex") || index(cell, "aria-rowindex");
    const numbered = cells.every((cell) => index(cell, "aria-colindex"));
    const counted = cells.every(rowIndex);
    const lines = Map.groupBy(cells, (cell) => (counted ? rowIndex(cell) : Math.round(box(rowOf(cell)).top)));
    const rows = [...lines].sort(([a], [b]) => a - b).map(([key, line]) => {
      const row = rowOf(line[0]);
      if (!numbered) return { key, row, cells: line.sort((a, b) => box(a).left - box(b).left) };
      const placed = [];
      for (const cell of line) placed[index(cell, "aria-colindex") - 1] = cell;
      return { key, row, cells: placed };
    });
    const widest = rows.reduce((most, { cells }) => (cells.length > most.length ? cells : most), []);
    if (!numbered) rows.forEach((line) => (line.cells = underColumns(line.cells, widest)));
    const named = headers.filter((header) => header.textContent.trim());
    named.sort((a, b) => box(b).bottom - box(a).bottom);
    const heads = (header, cell) =>
      numbered && index(header, "aria-colindex")
        ? index(header, "aria-colindex") === index(cell, "aria-colindex")
        : Math.abs(box(header).left - box(cell).left) < 4;
    // At the right end, a header may lag behind by the width of the scroll bar.
    const lags = (header, cell) => Math.abs(box(header).width - box(cell).width) < 2 && Math.abs(box(header).left - box(cell).left) < 20;
    const spans = (header, cell) => box(header).left <= box(cell).left + 4 && box(cell).left + 4 < box(header).right;
    const isWithin = (header, cell) => box(cell).left <= box(header).left && box(header).left + 4 < box(cell).right;
    const headerOf = (cell) => [heads, lags, spans, isWithin].reduce((found, fits) => found ?? named.find((one) => fits(one, cell)), null);
    return {
      headers: Array.from(widest, (cell) => (cell && (numbered || box(cell).width > 1) ? headerOf(cell) : null)),
      rows,
      others: othersIn(grid, all),
    };
  }

  // A row that lacks some cells, with each of the others in its column.
  function underColumns(cells, widest) {
    if (cells.length === widest.length) return cells;
    const placed = [];
    for (const cell of cells) {
      const place = widest.findIndex((other, n) => !placed[n] && Math.abs(box(other).left - box(cell).left) < 4);
      if (place < 0) return cells;
      placed[place] = cell;
    }
    return placed;
  }

  // The texts that stand before a grid's cells, which are its headers where none is marked as one.
  function textsAbove(grid, [first]) {
    const isBefore = (one) =>
      first && (one.compareDocumentPosition(first) === Node.DOCUMENT_POSITION_FOLLOWING || box(one).bottom <= box(first).top + 1);
    const hasWords = (one) => [...one.childNodes].some((node) => node instanceof Text && node.data.trim());
    return own(grid, "*").filter((one) => hasWords(one) && !one.closest(ARIA_PARTS.cell) && isBefore(one));
  }

  // What a grid holds beside its parts, such as a pager.
  function othersIn(grid, parts) {
    const [own, holders] = [new Set(parts), new Set([grid])];
    for (let part of parts) while ((part = part.parentElement) && !holders.has(part)) holders.add(part);
    const within = (parent) =>
      [...parent.children].flatMap((child) => {
        if (own.has(child)) return [];
        if (holders.has(child)) return within(child);
        return child.checkVisibility() && (child.textContent.trim() || child.querySelector(CONTROL)) ? [child] : [];
      });
    return within(grid);
  }

  return { findUnmarked, isGrid, isUnmarked, cellsOf, layoutOf };
})();
