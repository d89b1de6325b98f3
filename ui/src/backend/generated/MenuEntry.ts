// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type MenuEntry = { "kind": "item", action: string, label: string, shortcut: string | null, enabled: boolean, checked: boolean | null, } | { "kind": "menu", label: string, entries: Array<MenuEntry>, } | { "kind": "separator" };
