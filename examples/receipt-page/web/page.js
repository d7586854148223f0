// Reads the form, has a worker check the receipt, and lays out the verdict. Whatever comes from a
// receipt is only ever set as text.

const MAX_MEGABYTES = 4;

const HEADINGS = {
  proved: "✓ The draw checks out",
  disproved: "✗ The receipt does not match",
  unchecked: "Nothing was checked",
  checking: "Checking…",
};

/** Controls and changes of direction, with which one name could pass for another. */
const MISLEADING = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const receiptInput = find("receipt", HTMLInputElement);
const commitmentInput = find("commitment", HTMLTextAreaElement);
const verdictBox = find("verdict", HTMLElement);
const findingsBox = find("findings", HTMLElement);
const wasm = embedded("wasm");
const workerAddress = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

/** @type {Worker | undefined} */
let currentWorker;

/**
 * @template {HTMLElement} Found
 * @param {string} id
 * @param {new () => Found} kind
 * @returns {Found}
 */
function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @param {string} id */
function embedded(id) {
  return Uint8Array.from(atob(find(id, HTMLScriptElement).text), (byte) => byte.charCodeAt(0));
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string | HTMLElement[]} content
 */
function element(tag, content) {
  const made = document.createElement(tag);
  if (typeof content === "string") made.textContent = content.replace(MISLEADING, "\ufffd");
  else for (const child of content) made.append(child);
  return made;
}

/** @param {Section} section */
function layOut({ heading, note, lists }) {
  const boxes = lists.map(({ title, items }) => {
    const list = element("ul", items.map((item) => element("li", item)));
    return element("div", title === null ? [list] : [element("h3", title), list]);
  });
  const grid = element("div", boxes);
  grid.className = "lists";
  return element("section", [element("h2", heading), element("p", note), grid]);
}

/** @param {Verdict} verdict */
function show({ outcome, reason, sections }) {
  verdictBox.dataset.outcome = outcome;
  verdictBox.replaceChildren(element("h2", HEADINGS[outcome]), element("p", reason));
  findingsBox.replaceChildren(...sections.map(layOut));
  verdictBox.scrollIntoView({ block: "nearest" });
}

/** @param {string} reason */
function refuse(reason) {
  show({ outcome: "unchecked", reason, sections: [] });
}

/** A verdict never stays beside a file or a commitment that it is not about. */
function forget() {
  currentWorker?.terminate();
  currentWorker = undefined;
  delete verdictBox.dataset.outcome;
  verdictBox.replaceChildren();
  findingsBox.replaceChildren();
}

async function check() {
  forget();
  const file = receiptInput.files?.[0];
  if (!file) return refuse("Choose the receipt first.");
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    return refuse(`This file is too large to be a receipt. The limit is ${MAX_MEGABYTES} MB.`);
  }

  const worker = new Worker(workerAddress);
  currentWorker = worker;
  /** @param {string} reason */
  const fail = (reason) => {
    if (currentWorker === worker) refuse(reason);
  };
  worker.onerror = () => fail("This browser could not finish the check. Try a newer one, or a computer.");
  worker.onmessage = (/** @type {MessageEvent<string>} */ { data }) => {
    worker.terminate();
    if (currentWorker === worker) show(JSON.parse(data));
  };
  show({ outcome: "checking", reason: "A large draw can take a while.", sections: [] });
  try {
    /** @type {Question} */
    const question = { wasm, commitment: commitmentInput.value, receipt: await file.text() };
    worker.postMessage(question);
  } catch {
    fail("The file could not be read. Choose it again.");
  }
}

const form = find("form", HTMLFormElement);
form.addEventListener("input", forget);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  void check();
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  receiptInput.files = event.dataTransfer.files;
  forget();
  if (commitmentInput.value.trim()) void check();
});
