//! Notes. Each has its text in one part, its box in a VML drawing that it shares with the sheet's controls,
//! and, if it is a thread of comments, its messages in a third.

use std::collections::BTreeMap;

use sidecell_formula::{COLUMNS, Position, ROWS};
use sidecell_workbook::{Extra, KeptLink, KeptPart, Origin, Sheet, objects::Note, xml::Xml};

use super::{SheetPart, SheetPatch};
use crate::{
    ReadError,
    xlsx::{
        package::parse,
        schema::{MAIN, guid, link_id, link_kind, part_type, unprefixed},
        text,
    },
};

/// The id of the kept link to the VML drawing without its notes.
pub const CONTROLS: &str = "controls";
const VML_TYPE: &str = "application/vnd.openxmlformats-officedocument.vmlDrawing";
const THREADS_KIND: &str = "http://schemas.microsoft.com/office/2017/10/relationships/threadedComment";
const BOX_TYPE_ID: &str = "_x0000_t202";
const BOX_TYPE: &str = r#"<v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202"
path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype>"#;
/// As for a note on A2.
const BOX: &str = r##"<v:shape type="#_x0000_t202" fillcolor="#ffffe1" o:insetmode="auto"
style="position:absolute;margin-left:59.25pt;margin-top:1.5pt;width:144pt;height:72pt;z-index:1;visibility:hidden">
<v:fill color2="#ffffe1"/><v:shadow on="t" color="black" obscured="t"/><v:path o:connecttype="none"/>
<v:textbox style="mso-direction-alt:auto"><div style="text-align:left"/></v:textbox>
<x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>1, 15, 0, 10, 4, 15, 5, 4</x:Anchor>
<x:AutoFill>False</x:AutoFill><x:Row>1</x:Row><x:Column>0</x:Column></x:ClientData></v:shape>"##;
/// Shape ids come in blocks of this many, which the drawing lists.
const BLOCK: usize = 1024;

fn cell_of_box(shape: &Xml) -> Option<Position> {
    let data = shape.child("ClientData").filter(|data| data.get("ObjectType") == Some("Note"))?;
    let index = |name| data.child(name)?.text().trim().parse().ok();
    Some(Position::new(index("Row")?, index("Column")?))
}

/// The notes, and the rest of their drawing if there is any.
pub fn read(part: &SheetPart<'_>) -> Result<(Vec<Note>, Option<KeptLink>), ReadError> {
    let (package, keeper) = (part.reading.package, &part.reading.keeper);
    let tree =
        |kind| package.linked(part.path, kind).map(|path| package.xml(path)).transpose().map(Option::unwrap_or_default);
    let (comments, messages) = (tree("comments")?, tree("threadedComment")?);
    let mut threads: BTreeMap<Position, Vec<Xml>> = BTreeMap::new();
    for message in messages.elements() {
        message.parsed("ref").into_iter().for_each(|at| threads.entry(at).or_default().push(unprefixed(message)));
    }
    let vml_path = part.root.child("legacyDrawing").and_then(|element| part.target(element)).unwrap_or_default();
    let bytes = (!vml_path.is_empty()).then(|| package.bytes(vml_path)).transpose()?;
    let mut vml = bytes.as_deref().and_then(|bytes| parse(bytes).ok());
    let mut boxes = BTreeMap::new();
    if let Some(vml) = &mut vml {
        vml.retain(|shape| cell_of_box(shape).map(|at| boxes.insert(at, std::mem::take(shape))).is_none());
        if !vml.elements().any(|shape| shape.get("type").is_some_and(|kind| kind.ends_with(BOX_TYPE_ID))) {
            vml.retain(|kind| kind.get("id") != Some(BOX_TYPE_ID));
        }
    }

    let authors: Vec<_> = comments.list("authors").map(|author| text::decoded(author.text())).collect();
    let mut notes = Vec::new();
    for comment in comments.list("commentList") {
        let Some(at) = comment.parsed::<sidecell_formula::Area>("ref").map(|area| area.first) else { continue };
        let content = comment.child("text").map(unprefixed).unwrap_or_else(|| Xml::new("text"));
        let author =
            comment.parsed("authorId").and_then(|index: usize| authors.get(index)).cloned().unwrap_or_default();
        let mut note = Note { at, author: author.into(), text: words(&content), ..Note::default() };
        let extra = &mut note.extra.0;
        extra.children.push(content);
        if let Some(shape) = boxes.remove(&at) {
            extra.links = keeper.used_by(vml_path, &shape)?;
            extra.children.push(with_usual_prefixes(shape, vml.as_ref()));
        }
        if let Some(thread) = threads.remove(&at) {
            let person = |message: &Xml| {
                message.get("personId").and_then(|id| part.reading.people.get(id)).cloned().unwrap_or_default()
            };
            let said =
                |message: &Xml| text::decoded(message.child("text").map(Xml::text).unwrap_or_default()).into_owned();
            let replies = thread.iter().skip(1).map(|reply| format!("\n\n{}: {}", person(reply), said(reply)));
            note.text = thread.iter().take(1).map(said).chain(replies).collect();
            note.author = thread.first().map(person).unwrap_or_default();
            extra.attributes.push(("thread".into(), note.text.clone()));
            extra.children.extend(thread);
        }
        notes.push(note);
    }

    let is_frame = |element: &Xml| element.is("shapelayout") || element.is("shapetype");
    let (bytes, links) = match (vml, bytes) {
        (Some(vml), _) if !vml.elements().all(is_frame) => (vml.document(), keeper.used_by(vml_path, &vml)?),
        (None, Some(bytes)) => (bytes, keeper.links(package.links_of(vml_path))?),
        _ => return Ok((notes, None)),
    };
    let part = KeptPart { path: Origin(vml_path.into()), content_type: VML_TYPE.into(), bytes: bytes.into(), links };
    Ok((
        notes,
        Some(KeptLink { id: CONTROLS.into(), kind: link_kind("vmlDrawing"), part: Some(part), ..KeptLink::default() }),
    ))
}

fn words(content: &Xml) -> String {
    text::plain_text(&text::item(content)).into()
}

/// Some programs number their prefixes, and the box will stand under another root.
fn with_usual_prefixes(mut shape: Xml, root: Option<&Xml>) -> Xml {
    let usual = ["xmlns:v", "xmlns:o", "xmlns:x"];
    for (name, uri) in root.iter().flat_map(|root| &root.attributes).filter(|(name, _)| !usual.contains(&name.as_str()))
    {
        shape.set(name, uri);
    }
    shape
}

fn controls(sheet: &Sheet) -> Option<&KeptPart> {
    sheet.objects.kept.links.iter().find(|link| link.id == CONTROLS)?.part.as_ref()
}

pub fn write(patch: &mut SheetPatch<'_, '_>) {
    if patch.changed(|objects| &objects.notes).is_some() {
        write_texts(patch);
    } else if controls(patch.sheet) == patch.old.and_then(controls) {
        return;
    }
    let old = patch.root.child("legacyDrawing").and_then(link_id).unwrap_or_default().to_owned();
    let old_path = patch.output.links_of(patch.path).iter().find(|link| link.id == old).map(|link| link.target.clone());
    patch.output.unlink(patch.path, |link| link.id == old && link.is("vmlDrawing"));
    let (notes, controls) = (&patch.sheet.objects.notes, controls(patch.sheet));
    if notes.is_empty() && controls.is_none() {
        return patch.replace("legacyDrawing", None);
    }
    let path = patch.claim(old_path.as_deref().unwrap_or("xl/drawings/vmlDrawing1.vml"), VML_TYPE);
    patch.embed(&path, &mut [], controls.iter().flat_map(|part| &part.links));
    match controls.map(|part| (part, parse(part.bytes.bytes()))) {
        Some((part, _)) if notes.is_empty() => patch.output.put(&path, part.bytes.bytes().to_vec()),
        Some((_, Ok(root))) => write_boxes(patch, &path, root),
        unread => {
            if unread.is_some() {
                patch.output.warn(format!(
                    "The old-style drawing of {} could not be read, so only its notes were saved.",
                    patch.sheet.name
                ));
            }
            let block = patch.workbook.sheet_index(patch.sheet.id).unwrap_or(0) + 1;
            let ids = Xml::new("o:idmap").with("v:ext", "edit").with("data", block);
            write_boxes(
                patch,
                &path,
                Xml::new("xml").holding([Xml::new("o:shapelayout").with("v:ext", "edit").holding([ids])]),
            );
        }
    }
    let id = patch.output.link(patch.path, &link_kind("vmlDrawing"), &path, false, &old);
    patch.replace("legacyDrawing", Some(Xml::new("legacyDrawing").with("r:id", id)));
}

fn write_boxes(patch: &mut SheetPatch<'_, '_>, path: &str, mut root: Xml) {
    let blocks = root.find("idmap").and_then(|ids| ids.get("data")).unwrap_or("1");
    let mut blocks: Vec<usize> =
        blocks.split(',').filter_map(|block| block.trim().parse::<u16>().ok()).map(usize::from).collect();
    let number = |shape: &Xml| shape.get("o:spid").or(shape.get("id"))?.strip_prefix("_x0000_s")?.parse::<u32>().ok();
    let taken = root.descendants().filter_map(number).max().map(|number| number as usize);
    let mut last = taken.unwrap_or(blocks.first().unwrap_or(&1) * BLOCK);
    if !root.elements().any(|kind| kind.get("id") == Some(BOX_TYPE_ID)) {
        root.extend(Xml::parse(BOX_TYPE));
    }
    let usual = Xml::parse(BOX).unwrap_or_default();
    for note in patch.sheet.objects.notes.iter() {
        last += 1;
        let own = note.extra.0.children.iter().find(|child| child.is("shape")).unwrap_or(&usual);
        let mut shape = [moved_box(own.clone(), note.at).with("id", format!("_x0000_s{last}"))];
        shape[0].unset("o:spid");
        patch.embed(path, &mut shape, &note.extra.0.links);
        root.extend(shape);
        if !blocks.contains(&(last / BLOCK)) {
            blocks.push(last / BLOCK);
            let listed = blocks.iter().map(usize::to_string).collect::<Vec<_>>().join(",");
            root.find_mut("idmap").into_iter().for_each(|ids| ids.set("data", &listed));
        }
    }
    patch.output.put_xml(path, root);
}

/// The box keeps its size, and its place beside the cell.
fn moved_box(mut shape: Xml, to: Position) -> Xml {
    let from = cell_of_box(&shape).unwrap_or(to);
    let Some(data) = shape.child_mut("ClientData").filter(|_| from != to) else { return shape };
    data.ensure("Row", &[]).set_text(to.row.0);
    data.ensure("Column", &[]).set_text(to.column.0);
    let Some(anchor) = data.child_mut("Anchor") else { return shape };
    let mut numbers: Vec<i64> =
        anchor.text().split(',').filter_map(|number| number.trim().parse::<i32>().ok()).map(i64::from).collect();
    if numbers.len() == 8 {
        for (first, old, new, count) in [(0, from.column.0, to.column.0, COLUMNS), (2, from.row.0, to.row.0, ROWS)] {
            let by =
                (i64::from(new) - i64::from(old)).min(i64::from(count) - 1 - numbers[first + 4]).max(-numbers[first]);
            numbers[first] += by;
            numbers[first + 4] += by;
        }
        anchor.set_text(numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(", "));
    }
    shape
}

/// The note's messages, unless someone has since written over them.
fn thread(extra: &Extra, text: &str) -> Vec<Xml> {
    let is_current = extra.attributes.iter().any(|(name, said)| name == "thread" && said == text);
    extra.children.iter().filter(|child| is_current && child.is("threadedComment")).cloned().collect()
}

fn write_texts(patch: &mut SheetPatch<'_, '_>) {
    let (mut authors, mut comments, mut messages) = (BTreeMap::new(), Vec::new(), Vec::new());
    for note in patch.sheet.objects.notes.iter() {
        let mut thread = thread(&note.extra.0, &note.text);
        // A thread may have been copied, so one that has moved gets ids of its own.
        let has_moved = patch.old.is_none() || thread.first().is_some_and(|first| first.parsed("ref") != Some(note.at));
        for message in thread.iter_mut().filter(|_| has_moved) {
            message.set("ref", note.at);
            for (_, id) in message.attributes.iter_mut().filter(|(name, _)| name == "id" || name == "parentId") {
                *id = guid(&format!("{id} {} {}", patch.sheet.id.0, note.at));
            }
        }
        let id = thread.first().and_then(|first| first.get("id"));
        let count = authors.len();
        let author = *authors.entry(id.map_or_else(|| note.author.clone(), |id| format!("tc={id}"))).or_insert(count);
        let content =
            note.extra.0.children.first().filter(|content| id.is_some() || words(content) == note.text).cloned();
        let cut: String = note.text.chars().take(sidecell_workbook::Value::MAX_TEXT).collect();
        let content = content.unwrap_or_else(|| Xml::new("text").holding([text::plain_element(&cut)]));
        let mut comment = Xml::new("comment").with("ref", note.at).with("authorId", author).holding([content]);
        comment.set_or_unset("xr:uid", id);
        comments.push(comment);
        messages.extend(thread);
    }
    let mut authors: Vec<_> = authors.into_iter().collect();
    authors.sort_by_key(|(_, index)| *index);
    let authors =
        Xml::new("authors").holding(authors.iter().map(|(name, _)| Xml::new("author").with_text(text::encoded(name))));
    let mut root = Xml::new("comments").with("xmlns", MAIN);
    if !messages.is_empty() {
        root = root
            .with("xmlns:xr", "http://schemas.microsoft.com/office/spreadsheetml/2014/revision")
            .with("mc:Ignorable", "xr");
    }
    let root = (!comments.is_empty()).then(|| root.holding([authors, Xml::new("commentList").holding(comments)]));
    patch.replace_part(&link_kind("comments"), "xl/comments1.xml", &part_type("comments"), root);
    let threads = Xml::new("ThreadedComments")
        .with("xmlns", "http://schemas.microsoft.com/office/spreadsheetml/2018/threadedcomments");
    let threads = (!messages.is_empty()).then(|| threads.with("xmlns:x", MAIN).holding(messages));
    let usual = "xl/threadedComments/threadedComment1.xml";
    patch.replace_part(THREADS_KIND, usual, "application/vnd.ms-excel.threadedcomments+xml", threads);
}
