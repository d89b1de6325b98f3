//! TypeScript without its types, imports and comments.
//!
//! Only what can simply be erased is allowed; `erasableSyntaxOnly` in `api/tsconfig.json` holds the files to that.

use tree_sitter::Node;

use crate::source::{Source, children};

pub fn javascript(source: &Source) -> String {
    let (mut code, mut copied) = (String::new(), 0);
    let mut pending = vec![source.tree.root_node()];
    while let Some(node) = pending.pop() {
        if is_erased(node) {
            code += &source.text[copied..node.start_byte()];
            copied = node.end_byte();
        } else {
            pending.extend(children(node).into_iter().rev());
        }
    }
    code + &source.text[copied..]
}

fn is_erased(node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    match (node.kind(), parent.kind()) {
        (_, "as_expression" | "satisfies_expression" | "non_null_expression") => node.prev_sibling().is_some(),
        ("export", "export_statement") | ("?", "optional_parameter") | ("readonly", "public_field_definition") => true,
        ("required_parameter", _) => is_this(node),
        (",", "formal_parameters") => node.prev_sibling().is_some_and(is_this),
        (kind, _) => matches!(
            kind,
            "comment"
                | "import_statement"
                | "ambient_declaration"
                | "interface_declaration"
                | "type_alias_declaration"
                | "type_annotation"
                | "type_predicate_annotation"
                | "type_parameters"
                | "type_arguments"
                | "accessibility_modifier"
                | "override_modifier"
        ),
    }
}

fn is_this(parameter: Node) -> bool {
    parameter.child_by_field_name("pattern").is_some_and(|pattern| pattern.kind() == "this")
}
