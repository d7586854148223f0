//! Puts the page, its scripts and the WebAssembly into one file, which works from any folder.

use std::error::Error;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const PAGE: &str = include_str!("../web/page.html");
const STYLE: &str = include_str!("../web/page.css");
const SCRIPT: &str = include_str!("../web/page.js");
const WORKER: &str = include_str!("../web/worker.js");

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, html] = &env::args_os().collect::<Vec<_>>()[..] else {
        Err("give the .wasm file to read and the .html file to write")?
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).no_modules(true)?.remove_name_section(true);
    let mut bound = bindgen.omit_default_module_path(true).generate_output()?;

    // The browser reads every line end as a line feed before it compares a hash.
    let [style, script] = [STYLE, SCRIPT].map(|text| text.replace("\r\n", "\n"));
    let policy = format!(
        "default-src 'none'; style-src {}; script-src {} 'wasm-unsafe-eval'; worker-src blob:; \
         base-uri 'none'; form-action 'none'",
        allow(&style),
        allow(&script)
    );
    let page = PAGE
        .replace("{{policy}}", &policy)
        .replace("<!--style-->", &format!("<style>{style}</style>"))
        .replace("<!--script-->", &format!("<script type=\"module\">{script}</script>"))
        .replace("{{worker}}", &BASE64_STANDARD.encode(format!("{}\n{WORKER}", bound.js())))
        .replace("{{wasm}}", &BASE64_STANDARD.encode(bound.wasm_mut().emit_wasm()));
    Ok(fs::write(html, page)?)
}

/// What lets this inline text, and no other, through a content security policy.
fn allow(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
