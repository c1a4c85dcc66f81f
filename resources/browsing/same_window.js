// Sends a form that asks for a new window in this one. There is no other, and opening the form's address
// here would turn a POST into a GET with no fields.
(() => {
  "use strict";
  const hasFrame = (name) => [top.document, document].some((page) => page.getElementsByName(name).length);

  function keepHere(form, button) {
    const base = document.querySelector("base[target]")?.getAttribute("target");
    const target = button?.getAttribute("formtarget") ?? form.getAttribute("target") ?? base;
    try {
      if (!target || /^_(self|top|parent)$/i.test(target) || hasFrame(target)) return;
    } catch {
      // The top page is another site's, so only a name that plainly means a new window is changed.
      if (target.toLowerCase() !== "_blank") return;
    }
    form.setAttribute("target", "_top");
    button?.removeAttribute("formtarget");
  }

  addEventListener("submit", (event) => keepHere(event.target, event.submitter), true);
  const submit = HTMLFormElement.prototype.submit;
  HTMLFormElement.prototype.submit = function () {
    keepHere(this);
    return submit.call(this);
  };
})();
