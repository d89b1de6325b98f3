use super::*;
pub fn read(_: &SheetPart<'_>) -> Vec<sidecell_workbook::objects::ConditionalFormat> {
    Vec::new()
}
pub fn write(_: &mut SheetPatch<'_, '_>) {}
