//! Imports point one way, each layer keeps to what it may know, and no feature is left out of a hook.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, Pat, UseTree};

use super::sources::{self, Source};

/// The paths in a `use` tree such as `a::{b, c::d}`.
fn paths_in(tree: &UseTree) -> Vec<Vec<String>> {
    match tree {
        UseTree::Path(path) => {
            paths_in(&path.tree).into_iter().map(|tail| [vec![path.ident.to_string()], tail].concat()).collect()
        }
        UseTree::Group(group) => group.items.iter().flat_map(paths_in).collect(),
        UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        UseTree::Glob(_) => vec![Vec::new()],
    }
}

/// What a file has in its syntax.
#[derive(Default)]
struct Found {
    paths: Vec<Vec<String>>,
    has_catch_all_arm: bool,
}

impl Visit<'_> for Found {
    fn visit_use_tree(&mut self, tree: &UseTree) {
        self.paths.extend(paths_in(tree));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.has_catch_all_arm |= matches!(arm.pat, Pat::Wild(_) | Pat::Ident(_));
        visit::visit_arm(self, arm);
    }
}

/// Everything of this crate that a file names, each as a path from the crate's root.
fn imports(source: &Source) -> Vec<Vec<String>> {
    let mut found = Found::default();
    found.visit_file(&source.syntax);
    let paths = found.paths.into_iter().filter(|path| path[0] == "crate" || path[0] == "super");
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
    let index = sources.iter().find(|source| source.module == folder)?;
    let uses = index.syntax.items.iter().filter_map(|item| if let Item::Use(used) = item { Some(used) } else { None });
    let mut exported =
        uses.filter(|used| !matches!(used.vis, syn::Visibility::Inherited)).flat_map(|used| paths_in(&used.tree));
    exported.find(|path| path.last().is_some_and(|last| last == name))?.into_iter().find(|part| part != "self")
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

/// Each import that points down the list in `lib.rs` or `features/mod.rs`, or that is part of a cycle elsewhere.
fn faults(sources: &[Source]) -> Vec<String> {
    let mut faults = Vec::new();
    for (folder, mut pairs) in dependencies(sources) {
        if folder.is_empty() || folder == ["features"] {
            let list = &sources.iter().find(|source| source.module == folder).unwrap().code;
            let place_of = |module: &str| list.find(&format!("mod {module};")).unwrap();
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
    assert!(dependencies(&sources)[&Vec::new()].contains(&("play".into(), "db".into())));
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
        let is_view = source.module.iter().any(|part| part == "view");
        let mut forbidden = Vec::new();
        if matches!(layer, "db" | "outbox" | "tasks" | "play" | "features" | "app") {
            forbidden.extend(games.into_iter().chain(networks));
        }
        if is_view || matches!(layer, "domain" | "text" | "command" | "games") {
            forbidden.extend(["async ", "tokio", "std::fs"]);
        }
        // Only `db` has SQL that the compiler does not check, and a test there prepares it.
        forbidden.extend(
            ["sqlx::query(", " query(", "query_as(", "query_scalar(", "raw_sql"].into_iter().filter(|_| layer != "db"),
        );
        forbidden.extend(["serenity", "matrix_sdk"].into_iter().filter(|_| layer != "adapters"));
        forbidden.extend(["sqlx"].into_iter().filter(|_| layer == "adapters"));
        forbidden.retain(|word| source.code.contains(word));
        assert_eq!(forbidden, [""; 0], "in {}", source.module.join("/"));
    }
}

#[test]
fn each_feature_that_adds_rows_answers_every_hook_and_each_task_is_listed() {
    let sources = sources::without_tests();
    let list = &sources.iter().find(|source| source.module == ["app", "features"]).unwrap().code;
    let mut hooked = BTreeSet::new();
    for source in &sources {
        for task in source.code.lines().filter_map(|line| line.strip_prefix("impl Task for ")?.strip_suffix(" {")) {
            assert!(list.contains(&format!("{task}::KIND")), "nothing does a {task}");
        }
        let [folder, feature, ..] = &source.module[..] else { continue };
        if folder != "features" || !["INSERT ", "REPLACE INTO"].iter().any(|sql| source.code.contains(sql)) {
            continue;
        }
        assert!(list.contains(&format!("{feature}::on_hook(")), "{feature} is not in app/features.rs");
        let index = sources.iter().find(|index| index.module == source.module[..2]).unwrap();
        let mut found = Found::default();
        for item in &index.syntax.items {
            if let Item::Fn(function) = item
                && function.sig.ident == "on_hook"
            {
                found.visit_item_fn(function);
            }
        }
        assert!(
            found.paths.iter().any(|path| path == &["Hook", "PlayerForgotten"]),
            "{feature} must match on the hook"
        );
        assert!(!found.has_catch_all_arm, "{feature} must name each hook");
        hooked.insert(feature);
    }
    assert!(hooked.contains(&"ladder".to_owned()));
}
