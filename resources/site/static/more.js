import { card, find, get } from "./cards.js";

async function load(page) {
  find("#more").disabled = true;
  const batch = await get(`/api/books?page=${page}`);
  find(".shelf").append(...batch.books.map(card));
  if (page < batch.pages) Object.assign(find("#more"), { disabled: false, onclick: () => load(page + 1) });
  else find("#more").remove();
}

load(1);
