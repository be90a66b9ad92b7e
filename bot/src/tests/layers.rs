//! Imports point one way: between the crate's layers, and between the modules of each folder.

use std::collections::{BTreeMap, BTreeSet};

use super::sources::{self, Source};

/// The paths in a `use` tree such as `a::{b, c::d}`, or the one plain path, that `text` starts with.
fn paths_in(text: &mut &str) -> Vec<Vec<String>> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        *text = rest;
        let mut paths = Vec::new();
        loop {
            paths.extend(paths_in(text));
            let (end, rest) = text[text.find([',', '}']).unwrap()..].split_at(1);
            *text = rest;
            if end == "}" {
                return paths;
            }
        }
    }
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { paths_in(text) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect()
}

/// Everything of this crate that a file names, each as a path from the crate's root.
fn imports(source: &Source) -> Vec<Vec<String>> {
    let starts = ["crate::", "super::"].into_iter().flat_map(|start| source.code.match_indices(start));
    let paths = starts
        .filter(|(at, _)| !source.code[..*at].ends_with("::"))
        .flat_map(|(at, _)| paths_in(&mut &source.code[at..]));
    let from_root = |path: Vec<String>| {
        path.into_iter().fold(source.module.clone(), |mut resolved, name| {
            match name.as_str() {
                "crate" => resolved.clear(),
                "super" => drop(resolved.pop()),
                _ => resolved.push(name),
            }
            resolved
        })
    };
    paths.map(from_root).collect()
}

/// The module of `folder` in which `name` is found: the one of that name, or the one that it is re-exported from.
fn module_with(sources: &[Source], folder: &[String], name: &str) -> Option<String> {
    if sources.iter().any(|source| source.module == [folder, &[name.to_owned()]].concat()) {
        return Some(name.to_owned());
    }
    let index = &sources.iter().find(|source| source.module == folder)?.code;
    let mut exported =
        index.match_indices("pub use ").flat_map(|(at, start)| paths_in(&mut &index[at + start.len()..]));
    exported.find(|path| path.last().is_some_and(|last| last == name)).map(|path| path[0].clone())
}

/// For each folder, each pair of its modules of which the first imports from the second.
fn dependencies(sources: &[Source]) -> BTreeMap<Vec<String>, BTreeSet<(String, String)>> {
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for source in sources {
        for path in imports(source) {
            let shared = source.module.iter().zip(&path).take_while(|(own, other)| own == other).count();
            let folder = &path[..shared];
            if let (Some(from), Some(name)) = (source.module.get(shared), path.get(shared))
                && let Some(to) = module_with(sources, folder, name).filter(|to| to != from)
            {
                found.entry(folder.to_vec()).or_default().insert((from.clone(), to));
            }
        }
    }
    found
}

/// Each import that points down the list in `lib.rs`, or that is part of a cycle.
fn faults(sources: &[Source]) -> Vec<String> {
    let root = &sources.iter().find(|source| source.module.is_empty()).unwrap().code;
    let place_of = |layer: &str| root.find(&format!("mod {layer};")).unwrap();
    let mut faults = Vec::new();
    for (folder, mut pairs) in dependencies(sources) {
        if folder.is_empty() {
            pairs.retain(|(from, to)| place_of(from) < place_of(to));
        } else {
            // An import is part of no cycle if its target imports nothing, or nothing imports its source.
            for _ in 0..pairs.len() {
                let (sources, targets): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
                pairs.retain(|(from, to)| sources.contains(to) && targets.contains(from));
            }
        }
        faults.extend(pairs.iter().map(|(from, to)| format!("{}/{from} imports {to}", folder.join("/"))));
    }
    faults
}

#[test]
fn imports_point_one_way() {
    let sources = sources::without_tests();
    assert!(dependencies(&sources)[&Vec::new()].contains(&("service".into(), "store".into())));
    assert_eq!(faults(&sources), [""; 0]);
}

#[test]
fn a_backward_import_and_a_cycle_through_a_re_export_are_found() {
    let files = [
        ("", "mod low; mod high;"),
        ("low", "use crate::{high::a::{self, A}};"),
        ("high", "pub use b::{B, C};"),
        ("high/a", "use super::B; fn f() { crate::low::g() }"),
        ("high/b", "fn f() { super::a::g() }"),
        ("high/c", "use crate::high::a;"),
    ];
    let sources = files.map(|(path, code)| Source::new(path, code));
    assert_eq!(faults(&sources), ["/low imports high", "high/a imports b", "high/b imports a"]);
}

#[test]
fn each_layer_keeps_to_what_it_may_know() {
    let games = ["GameKind::Saisho", "GameKind::Bushi", "GameKind::Void", "GameKind::Shogi", "State::", "Variant::"];
    let networks = ["Network::Discord", "Network::Matrix", "Network::Console"];
    for source in sources::without_tests() {
        let layer = source.module.first().map_or("", String::as_str);
        let mut forbidden = Vec::new();
        if matches!(layer, "view" | "store" | "service" | "workers") {
            forbidden.extend(games.into_iter().chain(networks));
        }
        if matches!(layer, "domain" | "text" | "command" | "games" | "view") {
            forbidden.extend(["async ", "tokio", "std::fs"]);
        }
        forbidden.extend((layer != "store").then_some("sqlx"));
        forbidden.extend((layer != "adapters").then_some(["serenity", "matrix_sdk"]).into_iter().flatten());
        forbidden.retain(|word| source.code.contains(word));
        assert_eq!(forbidden, [""; 0], "in {}", source.module.join("/"));
    }
}
