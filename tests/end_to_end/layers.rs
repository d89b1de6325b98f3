use std::{fs, path::Path};

#[test]
fn each_crate_uses_only_those_above_it_on_the_architecture_page() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("Crates")).unwrap();
    let crates: Vec<_> = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(crates.len(), fs::read_dir(root.join("src-tauri/crates")).unwrap().count());
    for (index, name) in crates.iter().enumerate() {
        let manifest = fs::read_to_string(root.join(format!("src-tauri/crates/{name}/Cargo.toml"))).unwrap();
        for used in manifest.lines().filter_map(|line| line.strip_prefix("sidecell-")?.split(['.', ' ']).next()) {
            assert!(crates[..index].contains(&used), "{name} uses {used}");
        }
    }
}
