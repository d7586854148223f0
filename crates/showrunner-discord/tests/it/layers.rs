//! No module of the adapter or of the screens imports one that imports it, however indirectly.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::posted::files_under;

type Path = Vec<String>;

/// The paths that `tree` names, such as `a::{b, c::d}`, each after `prefix`.
fn expand(tree: &str, prefix: &Path, found: &mut Vec<Path>) {
    let (head, inner) = tree.split_once('{').unwrap_or((tree, ""));
    let words = head.split("::").filter_map(|part| part.split_whitespace().next());
    let path: Path = prefix.iter().cloned().chain(words.map(str::to_owned)).collect();
    let mut depth = 0;
    let parts = inner.trim_end().strip_suffix('}').into_iter().flat_map(|inner| {
        inner.split(move |c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        })
    });
    for part in parts.filter(|part| !part.trim().is_empty()) {
        expand(part, &path, found);
    }
    found.extend(inner.is_empty().then_some(path));
}

/// Each module, with the siblings that it or anything inside it imports.
fn imports(source_folder: &str) -> BTreeMap<Path, BTreeSet<Path>> {
    let mut graph = BTreeMap::<Path, BTreeSet<Path>>::new();
    for file in files_under(source_folder) {
        let name = file.to_str().unwrap().rsplit_once("/src/").unwrap().1.trim_end_matches(".rs");
        let module: Path = name.split('/').filter(|it| *it != "mod").map(str::to_owned).collect();
        let source = fs::read_to_string(&file).unwrap();
        let (mut named, parent) = (Vec::new(), module[..module.len() - 1].to_vec());
        for statement in source.split("\nuse ").chain(source.split("\npub(crate) use ")) {
            let tree = statement.split(';').next().unwrap();
            match tree.split_once("::") {
                Some(("crate", rest)) => expand(rest, &Vec::new(), &mut named),
                Some(("super", rest)) => expand(rest, &parent, &mut named),
                _ => {}
            }
        }
        for target in named {
            let shared = module.iter().zip(&target).take_while(|(a, b)| a == b).count();
            if shared < module.len().min(target.len()) {
                graph
                    .entry(module[..=shared].to_vec())
                    .or_default()
                    .insert(target[..=shared].to_vec());
            }
        }
    }
    graph
}

/// What is left after taking away, again and again, each module that imports none of the rest.
fn in_or_above_a_circle(mut graph: BTreeMap<Path, BTreeSet<Path>>) -> Vec<String> {
    while let Some(leaf) =
        graph.keys().find(|it| graph[*it].iter().all(|to| !graph.contains_key(to)))
    {
        graph.remove(&leaf.clone());
    }
    graph.keys().map(|module| module.join("::")).collect()
}

#[test]
fn there_are_no_import_circles() {
    for folder in ["src", "../showrunner-screens/src"] {
        let graph = imports(folder);
        assert!(graph.len() > 15, "few imports were found in {folder}");
        assert_eq!(in_or_above_a_circle(graph), [""; 0], "in {folder}");
    }
}

#[test]
fn a_circle_would_be_found() {
    let mut graph = imports("src");
    graph.entry(vec!["id".into()]).or_default().insert(vec!["rest".into()]);
    assert!(in_or_above_a_circle(graph).contains(&"id".to_owned()));
}
