use super::*;
pub const CONTROLS: &str = "controls";
pub fn read(
    _: &SheetPart<'_>,
) -> Result<(Vec<sidecell_workbook::objects::Note>, Option<sidecell_workbook::KeptLink>), ReadError> {
    Ok((Vec::new(), None))
}
pub fn write(_: &mut SheetPatch<'_, '_>) {}
