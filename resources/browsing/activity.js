// Runs in the page's own world, before its scripts: notes what they wait for and the JSON they receive.
// It holds no power. It only answers the questions that page.js asks through DOM events.
(() => {
  "use strict";
  const LONGEST_TIMER_MS = 5000;
  const MOST_KEPT_CHARACTERS = 20e6;
  const MOST_KEPT_RESPONSES = 200;
  const stringify = JSON.stringify;
  const requests = new Set();
  const timers = new Set();
  const sources = new Set([location.origin]);
  let responses = [];
  let kept = 0;
  // By the shape of an address, which is the same for each page of one list.
  const failures = new Map();
  const working = new Set();
  const noise = new Set();
  let events = 0;
  let refusals = 0;
  let inForgottenTimer = false;

  function begin(method, address, headers, body) {
    const url = URL.parse(address, document.baseURI) ?? new URL(location.href);
    const request = { method: method.toUpperCase(), url, headers, body };
    requests.add(request);
    return request;
  }

  async function finish(request, status, text) {
    const { url, method, headers } = request;
    const body = await request.body;
    requests.delete(request);
    events++;
    // Adverts and counters fail all the time. Only a source of the page's data can spoil a run.
    const refused = status === 0 || status >= 500 || [401, 403, 408, 429].includes(status);
    const shape = url.origin + url.pathname.replace(/\d+/g, "");
    if (refused && sources.has(url.origin) && !noise.has(shape)) failures.set(shape, { url: url.href, status });
    if ((refused || status >= 400) && sources.has(url.origin) && !noise.has(shape)) refusals++;
    if (status !== 200) return;
    if (failures.get(shape)?.url === url.href) failures.delete(shape);
    working.add(shape);
    noise.delete(shape);
    if (!/^\s*[[{]/.test(text)) return;
    sources.add(url.origin);
    responses.push({ url: url.href, method, headers, body, text: text.toWellFormed() });
    kept += text.length;
    while (kept > MOST_KEPT_CHARACTERS || responses.length > MOST_KEPT_RESPONSES) {
      kept -= responses.shift().text.length;
    }
  }

  function abandon(request) {
    requests.delete(request);
  }

  function bodyText(body) {
    return typeof body === "string" || body instanceof URLSearchParams ? String(body) : null;
  }

  function wrap(owner, name, apply) {
    owner[name] = new Proxy(owner[name], { apply });
  }

  wrap(window, "fetch", (fetch, self, [input, options]) => {
    let sent;
    try {
      sent = new Request(input, options);
    } catch (error) {
      return Promise.reject(error);
    }
    const body = sent.body ? sent.clone().text().catch(() => null) : null;
    const request = begin(sent.method, sent.url, Object.fromEntries(sent.headers), body);
    const answer = fetch.call(window, sent);
    answer
      .then(async (response) => {
        const endless = response.headers.get("content-type")?.includes("event-stream");
        if (endless || response.type === "opaque") abandon(request);
        else finish(request, response.status, await response.clone().text());
      })
      .catch((error) => (error?.name === "AbortError" ? abandon(request) : finish(request, 0, "")));
    return answer;
  });

  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, "open", (open, xhr, given) => {
    abandon(opened.get(xhr)?.request);
    opened.set(xhr, { method: String(given[0]), address: String(given[1]), headers: {} });
    return open.apply(xhr, given);
  });
  wrap(XMLHttpRequest.prototype, "setRequestHeader", (set, xhr, given) => {
    set.apply(xhr, given);
    opened.get(xhr).headers[String(given[0]).toLowerCase()] = String(given[1]);
  });
  wrap(XMLHttpRequest.prototype, "send", (send, xhr, given) => {
    const call = opened.get(xhr);
    if (call && !call.request) {
      const request = (call.request = begin(call.method, call.address, call.headers, bodyText(given[0])));
      const text = () =>
        xhr.responseType === "json" ? stringify(xhr.response) : typeof xhr.response === "string" ? xhr.response : "";
      xhr.addEventListener("abort", () => abandon(request), { once: true });
      xhr.addEventListener("loadend", () => requests.has(request) && finish(request, xhr.status, text()), {
        once: true,
      });
    }
    return send.apply(xhr, given);
  });

  for (const name of ["setTimeout", "setInterval"]) {
    wrap(window, name, (start, self, [callback, delay, ...rest]) => {
      if (typeof callback !== "function" || delay > LONGEST_TIMER_MS) {
        return start.call(window, callback, delay, ...rest);
      }
      const fire = (...given) => {
        // What a forgotten timer starts is forgotten too, so that a clock does not count as work.
        inForgottenTimer = !timers.has(id);
        if (name === "setTimeout" && timers.delete(id)) events++;
        try {
          callback.apply(window, given);
        } finally {
          inForgottenTimer = false;
        }
      };
      const id = start.call(window, fire, delay, ...rest);
      if (!inForgottenTimer) timers.add(id);
      return id;
    });
  }
  for (const name of ["clearTimeout", "clearInterval"]) {
    wrap(window, name, (clear, self, [id]) => {
      timers.delete(id);
      clear.call(window, id);
    });
  }

  // A new shadow root changes the page, but no MutationObserver hears of it.
  let shadows = 0;
  wrap(Element.prototype, "attachShadow", (attach, host, given) => {
    shadows++;
    return attach.apply(host, given);
  });

  const answers = {
    activity() {
      const [failure] = failures.values();
      return { requests: requests.size, timers: timers.size, events, shadows, failure, refusals };
    },
    responses() {
      const taken = responses;
      [responses, kept] = [[], 0];
      return { taken: taken.map(stringify).join(",") };
    },
    forgetTimers() {
      timers.clear();
      // The page got this far without what has never worked, so it does not need that.
      for (const shape of failures.keys()) if (!working.has(shape) && failures.delete(shape)) noise.add(shape);
    },
    forgetRequests: () => requests.clear(),
    startAfresh() {
      answers.forgetTimers();
      [responses, kept, refusals] = [[], 0, 0];
    },
  };
  addEventListener("pagepluck-question", (event) => {
    dispatchEvent(new CustomEvent("pagepluck-answer", { detail: stringify(answers[event.detail]() ?? {}) }));
  });
})();
