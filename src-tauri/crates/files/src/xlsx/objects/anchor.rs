//! Where a drawing stands.

use sidecell_formula::{COLUMNS, Position, ROWS};
use sidecell_workbook::{
    objects::{Anchor, Corner, Extent, Placement},
    xml::Xml,
};

use crate::xlsx::schema::{choice, unusual_word};

pub fn is_anchor(element: &Xml) -> bool {
    matches!(element.local(), "twoCellAnchor" | "oneCellAnchor" | "absoluteAnchor")
}

pub fn read(element: &Xml) -> Anchor {
    let corner = |corner: &Xml| {
        let number = |name| corner.child(name).and_then(|child| child.text().trim().parse::<f64>().ok()).unwrap_or(0.0);
        let cell = Position::new((number("row") as u32).min(ROWS - 1), (number("col") as u32).min(COLUMNS - 1));
        Corner { cell, x: number("colOff") as i32, y: number("rowOff") as i32 }
    };
    let number = |name, attribute| element.child(name).and_then(|child| child.number(attribute)).unwrap_or(0.0);
    let point = Corner { cell: Position::A1, x: number("pos", "x") as i32, y: number("pos", "y") as i32 };
    let size = Extent::Size { width: number("ext", "cx") as u32, height: number("ext", "cy") as u32 };
    Anchor {
        from: element.child("from").map_or(point, corner),
        extent: element.child("to").map(corner).map_or(size, Extent::To),
        placement: match element.local() {
            "oneCellAnchor" => Placement::OneCell,
            "absoluteAnchor" => Placement::Absolute,
            _ => choice(element.get("editAs")).unwrap_or_default(),
        },
    }
}

pub fn write(anchor: &Anchor, element: &mut Xml) {
    let new = |name: &str| element.sibling(name);
    let corner = |name, Corner { cell, x, y }| {
        let numbers =
            [("col", i64::from(cell.column.0)), ("colOff", x.into()), ("row", cell.row.0.into()), ("rowOff", y.into())];
        new(name).holding(numbers.map(|(name, number)| new(name).with_text(number)))
    };
    let (name, place) = match anchor.extent {
        Extent::To(to) => ("twoCellAnchor", [corner("from", anchor.from), corner("to", to)]),
        Extent::Size { width, height } => {
            let size = new("ext").with("cx", width).with("cy", height);
            match anchor.placement == Placement::Absolute && anchor.from.cell == Position::A1 {
                true => ("absoluteAnchor", [new("pos").with("x", anchor.from.x).with("y", anchor.from.y), size]),
                false => ("oneCellAnchor", [corner("from", anchor.from), size]),
            }
        }
    };
    let content = element.elements().filter(|child| !matches!(child.local(), "from" | "to" | "pos" | "ext")).cloned();
    let mut written = Xml { attributes: element.attributes.clone(), ..new(name) }.holding(place).holding(content);
    written.set_or_unset("editAs", unusual_word(anchor.placement).filter(|_| name == "twoCellAnchor"));
    *element = written;
}
