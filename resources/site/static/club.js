import { card, find, get } from "./cards.js";

async function show() {
  const { books } = await get("/club/picks");
  find(".shelf").replaceChildren(...(books ?? []).map(card));
  if (books) find("form").remove();
  else find("form").hidden = false;
}

find("form").onsubmit = async (event) => {
  event.preventDefault();
  const body = new URLSearchParams({ member: find("#member").value, password: find("#password").value });
  const { error } = await (await fetch("/club/session", { method: "POST", body })).json();
  if (error) Object.assign(find(".error"), { textContent: error, hidden: false });
  else show();
};
show();
