//! The API's reference, for the model's prompt and for the manual.

use crate::Language;

/// One public declaration of `api/`, as the build found it.
struct Entry {
    name: &'static str,
    doc: &'static str,
    declaration: &'static str,
    example: &'static str,
    methods: &'static str,
}

const ENTRIES: &[Entry] = include!(concat!(env!("OUT_DIR"), "/entries.rs"));
const PYTHON: &str = include_str!("../python/reference.md");

const JAVASCRIPT: &str = "Scripts are plain JavaScript, synchronous and in UTC, with no files or network. Print with \
    console.log. A read after a write sees recalculated values. A script that throws changes nothing.";
const SQL: &str = "A script in SQL is a query as for sql(), on tables and sheets by name. It prints its result and \
    writes nothing.";

/// For the prompt.
pub fn reference(languages: &[Language]) -> String {
    let mut text = format!("## JavaScript\n{JAVASCRIPT}\n```ts\n");
    for entry in ENTRIES {
        if !entry.doc.is_empty() {
            text += &format!("// {}\n", entry.doc);
        }
        text += &format!("{}\n", entry.declaration);
    }
    let examples: Vec<_> = ENTRIES.iter().map(|entry| entry.example).filter(|example| !example.is_empty()).collect();
    text += &format!("```\nExamples, each a script of its own:\n```js\n{}\n```\n", examples.join("\n\n"));
    if languages.contains(&Language::Sql) {
        text += &format!("## SQL\n{SQL}\n");
    }
    if languages.contains(&Language::Python) {
        text += &format!("## Python\n{PYTHON}");
    }
    text
}

/// The page `docs/script-api.md`.
pub fn manual() -> String {
    let mut text = format!(
        "# Script API\n\n<!-- Generated: UPDATE_DOCS=1 cargo test -p sidecell-script manual -->\n\n\
        {JAVASCRIPT} A method without a result type returns its own object, if anything.\n\n\
        [Scripts](scripts.md) explains running, typing and limits. The examples run as tests, on a sheet `Sales` with \
        the columns Date, Category, Units and Price; `→` shows what they print.\n"
    );
    let (large, small): (Vec<_>, Vec<_>) =
        ENTRIES.iter().partition(|entry| !entry.example.is_empty() || entry.methods.contains(' '));
    for entry in large {
        let doc = if entry.doc.is_empty() { String::new() } else { format!("{}\n\n", entry.doc) };
        text += &format!("\n## {}\n\n{doc}```ts\n{}\n```\n", entry.name, entry.declaration);
        if !entry.example.is_empty() {
            text += &format!("\n```js\n{}\n```\n", entry.example);
        }
    }
    let describe = |entry: &Entry| match entry.doc {
        "" => entry.declaration.to_owned(),
        doc => format!("// {doc}\n{}", entry.declaration),
    };
    let types: Vec<_> = small.into_iter().map(describe).collect();
    text + &format!("\n## Types\n\n```ts\n{}\n```\n\n## SQL\n\n{SQL}\n\n## Python\n\n{PYTHON}", types.join("\n\n"))
}
