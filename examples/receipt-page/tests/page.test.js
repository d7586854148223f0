// Opens the built page from its file in headless Chromium, at a phone's width, as a player would.
// RECEIPT_PAGE is the file, CHROMIUM the browser, and SCREENSHOTS a folder to fill, if it is set.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const { RECEIPT_PAGE, CHROMIUM, SCREENSHOTS } = process.env;
assert(RECEIPT_PAGE && CHROMIUM, "set RECEIPT_PAGE and CHROMIUM, as .ci/receipt-page does");

const FIXTURES = join(import.meta.dirname, "../../../crates/showrunner-swap/tests/fixtures");
const VECTORS = readdirSync(FIXTURES)
  .filter((name) => /^receipts-.*\.jsonl$/.test(name))
  .flatMap((name) => readFileSync(join(FIXTURES, name), "utf8").trim().split("\n"));
const GOOD = VECTORS.find((line) => JSON.parse(line).manifest.label === "every rule");
const COMMITMENT = JSON.parse(GOOD).commitment;

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 360, height: 740 }, offline: true });
page.setDefaultTimeout(120_000);
const mishaps = [];
page.on("pageerror", (error) => mishaps.push(error.message));
page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
page.on("request", (request) => /^(file|blob):/.test(request.url()) || mishaps.push(request.url()));
await page.goto(pathToFileURL(RECEIPT_PAGE).href);

after(() => browser.close());
afterEach(async () => {
  assert.deepEqual(mishaps.splice(0), []);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert(overflow <= 0, "the page is wider than the phone");
});

async function verdict() {
  const box = page.locator("#verdict[data-outcome]:not([data-outcome=checking])");
  const outcome = await box.getAttribute("data-outcome");
  return { outcome, text: await box.innerText(), findings: await page.innerText("#findings") };
}

async function check(receipt, commitment) {
  const buffer = Buffer.from(receipt);
  await page.getByLabel("The receipt").setInputFiles({ name: "receipt.json", mimeType: "application/json", buffer });
  await page.getByLabel("The commitment").fill(commitment);
  await page.getByRole("button", { name: "Check", exact: true }).click();
  return verdict();
}

/** The lists of a section, as [title, items]. */
function lists(heading) {
  const section = page.locator("section", { has: page.getByRole("heading", { name: heading, exact: true }) });
  return section.locator(".lists > div").evaluateAll((boxes) =>
    boxes.map((box) => [box.querySelector("h3")?.textContent, [...box.querySelectorAll("li")].map((li) => li.textContent)]),
  );
}

async function screenshot(name) {
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`), fullPage: true });
}

test("it asks for a receipt first", async () => {
  await page.getByRole("button", { name: "Check", exact: true }).click();
  assert.match((await verdict()).text, /Choose the receipt/);
});

test("a good receipt shows its tribes, rules, categories and randomness", async () => {
  assert.equal((await check(GOOD, COMMITMENT)).outcome, "proved");
  await screenshot("good");
  assert.deepEqual(await lists("Tribes"), [
    ["Y", ["p6", "Z8", "p0", "é10"]],
    ["X", ["é1", "p3", "é4", "Z2"]],
    ["W", ["é7", "p9", "Z5"]],
  ]);
  const [[, rules]] = await lists("Rules");
  assert.deepEqual(rules.slice(3), ["Keep Z2 and p0 apart", "Keep é1 and é4 together", "Put p3 on X"]);
  assert.deepEqual(await lists("Randomness"), [["Z2", ["one"]], ["p0", ["two"]]]);
  assert.deepEqual((await lists("What the host gave the draw")).at(-1), ["zone: US", ["Z5", "p3", "é10"]]);
});

test("a verdict goes when the commitment is edited", async () => {
  await check(GOOD, COMMITMENT);
  await page.getByLabel("The commitment").press("a");
  assert.equal((await page.innerText("#verdict")) + (await page.innerText("#findings")), "");
});

test("every pinned vector gives its tribes on 32 bits", async () => {
  assert(VECTORS.length >= 8);
  for (const line of VECTORS) {
    const { commitment, manifest, reveals } = JSON.parse(line);
    const { outcome, text } = await check(line, commitment);
    assert.equal(outcome, "proved", `${manifest.label}: ${text}`);
    const shown = new Map(await lists("Tribes"));
    for (const [player, tribe] of reveals) assert(shown.get(tribe).includes(player), manifest.label);
  }
});

test("a forged receipt says what does not match, and shows none of its claims", async () => {
  const forgeries = [
    [(receipt) => (receipt.manifest.draw.rules.length = 5), /players, tribes or rules/],
    [(receipt) => (receipt.secret = "0".repeat(64)), /secret/],
    [(receipt) => (receipt.inputs[0] = "three"), /randomness/],
    [(receipt) => (receipt.commitment = "0".repeat(64)), /another commitment/],
    [(receipt) => (receipt.reveals[0][1] = "X"), /not what its draw gives/],
  ];
  for (const [forge, reason] of forgeries) {
    const receipt = JSON.parse(GOOD);
    forge(receipt);
    const { outcome, text, findings } = await check(JSON.stringify(receipt), COMMITMENT);
    assert.deepEqual([outcome, findings], ["disproved", ""]);
    assert.match(text, reason);
  }
  await screenshot("forged");
});

test("what cannot be read is not called a forgery", async () => {
  const cases = [
    [GOOD.slice(0, GOOD.length / 2), COMMITMENT, /cut off/],
    ["", COMMITMENT, /empty/],
    [GOOD + " ".repeat(4 << 20), COMMITMENT, /too large.*4 MB/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), COMMITMENT, /not a receipt/],
    ["[".repeat(100_000), COMMITMENT, /not a receipt/],
    [GOOD.replace('"format":1', '"format":99'), COMMITMENT, /format 99/],
    [GOOD.replace('"algorithm":1', '"algorithm":99'), COMMITMENT, /newer than this page/],
    [GOOD, COMMITMENT.slice(1), /64 of the characters/],
    [GOOD, "", /64 of the characters/],
  ];
  for (const [receipt, commitment, reason] of cases) {
    const { outcome, text } = await check(receipt, commitment);
    assert.equal(outcome, "unchecked");
    assert.match(text, reason);
  }
});

test("a file saved by Notepad and a commitment pasted carelessly are read", async () => {
  const saved = `\ufeff${JSON.stringify(JSON.parse(GOOD), null, 2).replaceAll("\n", "\r\n")}`;
  const wrapped = `${COMMITMENT.slice(0, 30)}\n${COMMITMENT.slice(30)} `;
  for (const pasted of [`Commitment: \`${COMMITMENT.toUpperCase()}\`.`, wrapped]) {
    assert.equal((await check(saved, pasted)).outcome, "proved");
  }
});

test("a dropped file is checked", async () => {
  await check("", COMMITMENT);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "receipt.json"));
    return transfer;
  }, GOOD);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  assert.equal((await verdict()).outcome, "proved");
});

test("names that hold markup stay text", async () => {
  const receipt = readFileSync(join(import.meta.dirname, "markup.json"), "utf8");
  const { outcome, findings } = await check(receipt, JSON.parse(receipt).commitment);
  assert.equal(outcome, "proved");
  await screenshot("markup");
  for (const name of ["<img src=x onerror=alert(1)>", "</script><b>Bo</b>", "<h1>Reef</h1>", "&amp;", "\ufffdeeD"]) {
    assert(findings.includes(name), name);
  }
  assert.equal(await page.locator("#findings :is(img, b, h1, i, script)").count(), 0);
});
