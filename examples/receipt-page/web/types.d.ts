/** What the page sends to its worker. */
interface Question {
  wasm: Uint8Array;
  receipt: string;
  commitment: string;
}

/** What `check` in src/lib.rs answers. Only the page itself says "checking". */
interface Verdict {
  outcome: "proved" | "disproved" | "unchecked" | "checking";
  reason: string;
  sections: Section[];
}

interface Section {
  heading: string;
  note: string;
  lists: { title: string | null; items: string[] }[];
}

declare const wasm_bindgen: {
  initSync(options: { module: Uint8Array }): void;
  check(receipt: string, commitment: string): string;
};
