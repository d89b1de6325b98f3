use super::*;
pub struct Slicers;
impl Slicers {
    pub fn new(_: &Workbook, _: &Source) -> Self {
        Self
    }
}
pub fn prune(_: &mut SheetPatch<'_, '_>) {}
pub fn prune_caches(_: &Source, _: &mut Xml, _: &mut Output<'_>) {}
