// The shop's book card, built in the browser.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

export function card(book) {
  return make(
    "article",
    { className: "book" },
    make("img", { className: "cover", src: `/covers/${book.id}.svg`, alt: "", width: 200, height: 280 }),
    make(
      "div",
      { className: "about" },
      make("h3", {}, make("a", { href: `/books/${book.id}` }, book.title)),
      make("p", { className: "author" }, book.author),
      book.price && make("p", { className: "price" }, `£${Number(book.price).toFixed(2)}`),
    ),
  );
}

export const find = (selector) => document.querySelector(selector);
export const get = async (address) => (await fetch(address)).json();
