// Follows wasm-bindgen's own script, which defines `wasm_bindgen`. A hard draw takes seconds to
// repeat, so it runs here and the page stays responsive.

onmessage = (/** @type {MessageEvent<Question>} */ { data }) => {
  wasm_bindgen.initSync({ module: data.wasm });
  postMessage(wasm_bindgen.check(data.receipt, data.commitment));
};
