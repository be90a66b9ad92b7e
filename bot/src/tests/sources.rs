//! The crate's own source, for the tests that hold rules about it.

use std::path::Path;

pub struct Source {
    /// Its path from the crate's root.
    pub module: Vec<String>,
    /// Without comments, and without its tests.
    pub code: String,
    pub syntax: syn::File,
}

impl Source {
    pub fn new(path: &str, text: &str) -> Self {
        let names = path.trim_end_matches(".rs").split(['/', '\\']);
        let mut syntax = syn::parse_file(text).unwrap_or_else(|error| panic!("{path}: {error}"));
        syntax.items.retain(|item| !matches!(item, syn::Item::Mod(module) if module.ident == "tests"));
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        Self {
            syntax,
            module: names.filter(|name| !matches!(*name, "" | "mod" | "lib")).map(str::to_owned).collect(),
            code: Vec::from_iter(before_tests.lines().filter(|line| !line.trim_start().starts_with("//"))).join("\n"),
        }
    }
}

pub fn without_tests() -> Vec<Source> {
    let root = Path::new("src").to_owned();
    let mut unread = vec![root.clone()];
    let mut sources = Vec::new();
    while let Some(path) = unread.pop() {
        if path.file_stem().is_some_and(|name| name == "tests") {
            continue;
        }
        if path.is_dir() {
            unread.extend(std::fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            sources.push(Source::new(name, &std::fs::read_to_string(&path).unwrap()));
        }
    }
    sources
}
