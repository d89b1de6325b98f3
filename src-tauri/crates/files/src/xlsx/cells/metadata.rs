//! The metadata part, which marks formulas as dynamic arrays and errors as those of newer Excels.

use sidecell_formula::ErrorValue;
use sidecell_workbook::xml::Xml;

use crate::{ReadError, xlsx::package::Package};

const ORDER: &[&str] =
    &["metadataTypes", "metadataStrings", "mdxMetadata", "futureMetadata", "cellMetadata", "valueMetadata", "extLst"];
const DYNAMIC: &str = "XLDAPR";
const DYNAMIC_TYPE: &str = r#"<metadataType name="XLDAPR" minSupportedVersion="120000" copy="1" pasteAll="1"
pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1"
cellMeta="1"/>"#;
const DYNAMIC_BLOCK: &str = r#"<bk><extLst><ext uri="{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}">
<xda:dynamicArrayProperties fDynamic="1" fCollapsed="0"/></ext></extLst></bk>"#;

#[derive(Clone, Debug, Default)]
pub struct Metadata {
    pub root: Option<Xml>,
    /// For each index of value metadata, the error that it stands for.
    errors: Vec<Option<ErrorValue>>,
}

impl Metadata {
    pub fn read(package: &Package, book: &str) -> Result<Self, ReadError> {
        let part = |kind| package.linked(book, kind).map(|path| package.xml(path)).transpose();
        let Some(root) = part("sheetMetadata")? else { return Ok(Self::default()) };
        let [values, structures] = [part("rdRichValue")?, part("rdRichValueStructure")?].map(Option::unwrap_or_default);
        let [values, structures] = [&values, &structures].map(|list| list.elements().collect::<Vec<_>>());
        let error = |block: Option<&Xml>| {
            let value = values.get(block?.find("rvb")?.parsed::<usize>("i")?)?;
            let structure = structures.get(value.parsed::<usize>("s")?).filter(|own| own.get("t") == Some("_error"))?;
            let (_, code) =
                structure.elements().zip(value.children("v")).find(|(key, _)| key.get("n") == Some("errorType"))?;
            ErrorValue::all().nth(code.text().parse().ok()?)
        };
        let errors = blocks(&root, "valueMetadata", "XLRICHVALUE").into_iter().map(error).collect();
        Ok(Self { root: Some(root), errors })
    }

    /// Indexes count from 1.
    pub fn has_value(&self, index: u32) -> bool {
        (1..=self.errors.len()).contains(&(index as usize))
    }

    pub fn error(&self, index: u32) -> Option<ErrorValue> {
        *self.errors.get((index as usize).checked_sub(1)?)?
    }
}

/// For each entry of `list`, its block of the type `name`.
fn blocks<'a>(root: &'a Xml, list: &str, name: &str) -> Vec<Option<&'a Xml>> {
    let kind = root.list("metadataTypes").position(|kind| kind.get("name") == Some(name)).map(|index| index + 1);
    let future = root.children("futureMetadata").find(|future| future.get("name") == Some(name));
    let future: Vec<&Xml> = future.into_iter().flat_map(Xml::elements).collect();
    let block = |entry: &Xml| {
        let record = entry.elements().find(|record| kind.is_some() && record.parsed("t") == kind)?;
        future.get(record.parsed::<usize>("v")?).copied()
    };
    root.list(list).map(block).collect()
}

/// The `cm` that marks a dynamic array, added to `root` if it has none.
pub fn dynamic_index(root: &mut Xml) -> usize {
    let is_plain = |block: &Option<&Xml>| {
        let properties = block.and_then(|block| block.find("dynamicArrayProperties"));
        properties.is_some_and(|properties| properties.on("fDynamic") && !properties.on("fCollapsed"))
    };
    if let Some(index) = blocks(root, "cellMetadata", DYNAMIC).iter().position(is_plain) {
        return index + 1;
    }
    let append = |list: &mut Xml, item: Xml| {
        list.push(item);
        *list = std::mem::take(list).counted();
        list.elements().count()
    };
    let is_dynamic = |element: &Xml| element.get("name") == Some(DYNAMIC);
    let types = root.ensure("metadataTypes", ORDER);
    let known = types.elements().position(is_dynamic).map(|index| index + 1);
    let kind = known.unwrap_or_else(|| append(types, Xml::parse(DYNAMIC_TYPE).unwrap_or_default()));
    if !root.elements().any(is_dynamic) {
        root.insert(Xml::new("futureMetadata").with("name", DYNAMIC), ORDER);
    }
    let future = root.elements_mut().find(|element| is_dynamic(element));
    let block = future.map_or(1, |future| append(future, Xml::parse(DYNAMIC_BLOCK).unwrap_or_default()));
    let record = Xml::new("rc").with("t", kind).with("v", block - 1);
    append(root.ensure("cellMetadata", ORDER), Xml::new("bk").holding([record]))
}
