use super::*;
pub fn read(_: &SheetPart<'_>) -> Result<Vec<sidecell_workbook::objects::Drawing>, ReadError> {
    Ok(Vec::new())
}
pub fn write(_: &mut SheetPatch<'_, '_>) -> Result<(), WriteError> {
    Ok(())
}
