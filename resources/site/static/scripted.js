import { card, find } from "./cards.js";
import stock from "/scripted/stock.js";

const PER_PAGE = 20;

function show(page) {
  const genre = find("#genre").value;
  const books = stock.filter((book) => !genre || book.genre === genre);
  find(".shelf").replaceChildren(...books.slice(page * PER_PAGE, (page + 1) * PER_PAGE).map(card));
  Object.assign(find("#previous"), { disabled: page === 0, onclick: () => show(page - 1) });
  Object.assign(find("#next"), { disabled: (page + 1) * PER_PAGE >= books.length, onclick: () => show(page + 1) });
}

find("#genre").append(...[...new Set(stock.map((book) => book.genre))].sort().map((genre) => new Option(genre)));
find("#genre").onchange = () => show(0);
show(0);
