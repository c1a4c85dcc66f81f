// Finds the cells and headers of data grids that have no roles, from where their boxes lie.
var pluckUnmarked = (() => {
  "use strict";
  const LEAST_UNDRAWN_WIDTH = 100;
  const SMALLEST_CELL = 8;
  const LARGEST_CELL = { width: 600, height: 120 };
  const FEWEST_COLUMNS = 3;
  const MOST_HEADER_ROWS = 3;
  const MOST_GAP = 6;
  const SCROLL_BAR = 20;
  const USUAL_SHARE = 0.7;
  // Elements that hold the pinned and the scrolling tables of one grid.
  const splitGrids = new WeakSet();
  // By the element that holds a grid of plain boxes: its scroller, and where a header that scrolls with it starts.
  const boxGrids = new Map();
  // A grid that was widened and is then built anew has no blank room to be known by.
  const scrollerClasses = new Set();
  // By a table whose rows scroll, the table with its headers.
  const headerTables = new Map();

  const box = (element) => element.getBoundingClientRect();
  const isNear = (a, b, by = MOST_GAP) => Math.abs(a - b) < by;
  const hasText = (element) => element.textContent.trim() !== "";
  const edges = (cells, side) => new Set(cells.map((cell) => Math.round(box(cell)[side])));
  const isAmong = (places, at) => [-1, 0, 1].some((by) => places.has(Math.round(at) + by));
  // A header with no scroll bar does not scroll quite as far as the rows.
  const isOverColumn = (cell, lefts) => [...lefts].some((left) => isNear(left, box(cell).left, SCROLL_BAR));
  const topIn = (scroller, cell) => box(cell).top - box(scroller).top + scroller.scrollTop;
  const shownCells = (rows) => rows.flatMap((row) => [...row.cells]).filter((cell) => cell.checkVisibility());

  // Finds pairs of tables that touch, have rows at the same heights, and have their headers in other tables.
  function findSplitGrids(tables, isInGrid) {
    if (tables.length < 3) return;
    const bodies = tables.filter((table) => table.rows.length > 1 && !table.querySelector("th, table") && table.offsetWidth);
    bodies.slice(1).forEach((right, place) => {
      const left = bodies[place];
      const level = (n) => isNear(box(left.rows[n]).top, box(right.rows[n]).top, 2);
      if (left.rows.length !== right.rows.length || !level(0) || !level(left.rows.length - 1)) return;
      if (!isNear(box(left).right, box(right).left, 5)) return;
      let holder = left.parentElement;
      while (!holder.contains(right)) holder = holder.parentElement;
      if (!holder.querySelector("th")) holder = holder.parentElement;
      if (holder?.querySelector("th") && !holder.closest("table") && !isInGrid(holder) && holder !== document.body) {
        splitGrids.add(holder);
      }
    });
  }

  // Finds each short table that lies on the box in which another one scrolls, and has the same columns.
  function findHeaderTables(tables) {
    for (const [table, above] of headerTables) if (!table.isConnected || !above.isConnected) headerTables.delete(table);
    const short = tables.length > 1 ? tables.filter((table) => table.rows.length <= MOST_HEADER_ROWS && table.offsetWidth) : [];
    const byBottom = Map.groupBy(short, (table) => Math.round(box(table).bottom / MOST_GAP));
    for (const table of short.length ? tables : []) {
      let view = table.parentElement;
      while (view && getComputedStyle(view).overflowY === "visible") view = view.parentElement;
      if (!view || view.querySelector("table") !== table || table.querySelector("thead th, table")) continue;
      const near = [-1, 0, 1].flatMap((by) => byBottom.get(Math.round(box(view).top / MOST_GAP) + by) ?? []);
      const lefts = edges(shownCells([...table.rows].slice(0, 5)), "left");
      const above = near.find((other) => {
        const named = view.contains(other) ? [] : shownCells([...other.rows]).filter(hasText);
        return named.length > 1 && named.filter((cell) => isOverColumn(cell, lefts)).length > USUAL_SHARE * named.length;
      });
      if (above) headerTables.set(table, above);
    }
  }

  // Finds boxes that stand in lines and columns in a scroller. It keeps blank room for further columns, or else a
  // script has placed them under a header.
  function findBoxGrids(isInGrid) {
    for (const [holder, { scroller }] of boxGrids) if (!scroller.isConnected) boxGrids.delete(holder);
    for (const scroller of aroundSizedBoxes()) {
      const isKnown = scrollerClasses.has(scroller.className);
      const isWide = scroller.scrollWidth - scroller.clientWidth >= LEAST_UNDRAWN_WIDTH;
      if (!(isKnown || isWide || scroller.scrollHeight - scroller.clientHeight > LARGEST_CELL.height)) continue;
      if (getComputedStyle(scroller).overflowX === "visible" || scroller.querySelector("table")) continue;
      const isPlaced = hasPlacedParts(scroller);
      if (!(isKnown || isWide || isPlaced) || isInGrid(scroller)) continue;
      const isSure = isKnown || (isWide && hasBlankRoom(scroller));
      const drawn = isSure || isPlaced ? [...cellsIn(scroller)] : [];
      // A table's row cannot be a link, so a list of links is left as it is.
      if (!drawn.length || (!isSure && drawn.at(-1).closest("a")) || !standInColumns(drawn, 1)) continue;
      const holder = holderOf(scroller);
      const { cells, headers } = partsOfBoxes(holder, { scroller });
      if ([...boxGrids.keys()].some((known) => holder.contains(known)) || !standInColumns([...headers, ...cells], 2)) continue;
      const headerTop = headers.some(hasText) ? undefined : headerTopOf(cells, scroller);
      if (isSure || headers.filter(hasText).length >= FEWEST_COLUMNS || (isWide && headerTop !== undefined)) {
        boxGrids.set(holder, { scroller, headerTop });
        scrollerClasses.add(scroller.className);
      }
    }
  }

  // A script sizes or places the cells of such a grid, so the rest of a page need not be measured.
  function aroundSizedBoxes() {
    const found = new Set();
    for (let part of document.querySelectorAll("[style*=width], [style*=left], [style*=translate]")) {
      while ((part = part.parentElement) && !found.has(part)) found.add(part);
    }
    return [...found].filter((part) => part instanceof HTMLElement && !part.contains(document.body));
  }

  function hasPlacedParts(scroller) {
    const moved = scroller.querySelectorAll("[style*=top], [style*=translate]");
    return moved.length > 1 && getComputedStyle(moved[moved.length >> 1]).position === "absolute";
  }

  function hasBlankRoom(scroller) {
    const end = box(scroller).left - scroller.scrollLeft + scroller.scrollWidth;
    return cellsIn(scroller).every((cell) => !hasText(cell) || end - box(cell).right >= LEAST_UNDRAWN_WIDTH);
  }

  function standInColumns(cells, fewestLines) {
    const [lines, columns] = [edges(cells, "top").size, edges(cells, "left").size];
    return lines >= fewestLines && columns >= FEWEST_COLUMNS && cells.length > USUAL_SHARE * lines * columns;
  }

  function isMadeOfCells(element) {
    const inner = [...element.children].filter(hasText);
    if (inner.length < 2) return inner.some(isMadeOfCells);
    const { height, right } = box(element);
    return inner.map(box).filter((one) => one.height > height - 3 || one.left >= right).length > 1;
  }

  function isCell(element) {
    const { width, height } = box(element);
    return Math.min(width, height) >= SMALLEST_CELL && width <= LARGEST_CELL.width && height <= LARGEST_CELL.height && !isMadeOfCells(element);
  }

  // The outermost cells with text, and the empty ones beside them.
  function* cellsIn(parent) {
    const cells = new Set([...parent.children].filter(isCell));
    if (cells.values().some(hasText)) yield* cells;
    for (const child of parent.children) if (!cells.has(child) && hasText(child)) yield* cellsIn(child);
  }

  // The smallest element that also holds a scroller's pinned columns and its header.
  function holderOf(scroller) {
    const inner = box(scroller);
    const isClose = ({ top, left, right, bottom }) =>
      inner.top - top <= LARGEST_CELL.height &&
      bottom - inner.bottom <= 2 * SCROLL_BAR &&
      Math.max(inner.left - left, right - inner.right) <= LARGEST_CELL.width;
    let around = scroller;
    while (around.parentElement && around !== document.body && isClose(box(around.parentElement))) around = around.parentElement;
    const { cells, headers } = partsOfBoxes(around, { scroller });
    let holder = scroller;
    for (const part of [...cells, ...headers]) while (!holder.contains(part)) holder = holder.parentElement;
    return holder;
  }

  function isSticky(part, scroller) {
    if (part === scroller) return false;
    const { position, top } = getComputedStyle(part);
    return (position === "sticky" && top !== "auto") || isSticky(part.parentElement, scroller);
  }

  // Where the first line starts, if it is bold unlike the next, or has no figure where the next has one.
  function headerTopOf(cells, scroller) {
    const lines = [...Map.groupBy(cells.filter(hasText), (cell) => Math.round(topIn(scroller, cell)))];
    const [[top, first] = [], [, second] = []] = lines.sort(([a], [b]) => a - b);
    if (!second) return undefined;
    const hasBold = (cell) => [cell, ...cell.querySelectorAll("*")].some((part) => getComputedStyle(part).fontWeight > 500);
    const isFigure = (cell) => /^\W*\d/.test(cell.textContent);
    return (first.every(hasBold) && !second.every(hasBold)) || (!first.some(isFigure) && second.some(isFigure)) ? top : undefined;
  }

  // The cells and headers in a scroller, and those around it that are in line with them.
  function partsOfBoxes(holder, { scroller, headerTop }) {
    const { true: inside = [], false: outside = [] } = Object.groupBy(cellsIn(holder), (cell) => scroller.contains(cell));
    const isHeader = (cell) => isSticky(cell, scroller) || isNear(topIn(scroller, cell), headerTop);
    const { true: headers = [], false: cells = [] } = Object.groupBy(inside, isHeader);
    const [tops, lefts] = [edges(cells, "top"), edges(cells, "left")];
    const isScrolled = (part) => part !== holder && (part.scrollTop > 0 || isScrolled(part.parentElement));
    const above = outside.filter((cell) => isNear(box(cell).bottom, box(scroller).top) && !isScrolled(cell));
    const headerTops = edges(above.filter((cell) => isOverColumn(cell, lefts)).length > 1 ? above : headers, "top");
    for (const cell of outside) {
      if (isAmong(headerTops, box(cell).top) && !isScrolled(cell)) headers.push(cell);
      else if (isAmong(tops, box(cell).top) && !above.includes(cell)) cells.push(cell);
    }
    // Pinned columns may be drawn twice, and a selection is an empty box over a cell.
    const spots = Map.groupBy(cells, (cell) => `${Math.round(box(cell).top)} ${Math.round(box(cell).left)}`);
    const distinct = Array.from(spots.values(), (same) => same.find(hasText) ?? same[0]);
    return { cells: withoutHalfLines(distinct, scroller), headers };
  }

  // Out of view, the pinned and the scrolling part may not draw the same rows.
  function withoutHalfLines(cells, scroller) {
    const pinned = edges(cells.filter((cell) => !scroller.contains(cell)), "top");
    const { top } = box(scroller);
    const isInView = (cell) => box(cell).bottom > top && box(cell).top < top + scroller.clientHeight;
    return pinned.size ? cells.filter((cell) => isInView(cell) || isAmong(pinned, box(cell).top)) : cells;
  }

  // The parts of a table, or of a grid that was found, in the form that grids.js lays out.
  function partsOf(grid) {
    if (boxGrids.has(grid)) {
      const { cells, headers } = partsOfBoxes(grid, boxGrids.get(grid));
      const isRow = (part, cell) => part !== grid && isNear(box(part).height, box(cell).height);
      const rowOf = (cell) => (isRow(cell.parentElement, cell) ? cell.parentElement : cell);
      return { cells, headers, rowOf, all: [...cells, ...headers] };
    }
    const all = [...grid.querySelectorAll("tr")].filter((row) => !grid.contains(row.closest("td, th")));
    const rows = all.filter((row) => row.offsetHeight > 1);
    const isHeader = (row) => row.parentElement.localName === "thead" || !row.querySelector("td");
    return {
      cells: shownCells(rows.filter((row) => !isHeader(row))),
      headers: shownCells([...(headerTables.get(grid)?.rows ?? rows.filter(isHeader))]),
      rowOf: (cell) => cell.parentElement,
      all,
    };
  }

  // `isInGrid` says whether an element is in, or holds, a grid that is known already.
  function find(isInGrid) {
    const tables = [...document.getElementsByTagName("table")];
    findSplitGrids(tables, isInGrid);
    findHeaderTables(tables);
    findBoxGrids(isInGrid);
  }

  return {
    find,
    partsOf,
    isGrid: (element) => splitGrids.has(element) || boxGrids.has(element),
    hasHeaderTable: (table) => headerTables.has(table),
    isHeaderTable: (table) => [...headerTables.values()].includes(table),
  };
})();
