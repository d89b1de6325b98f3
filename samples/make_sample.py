"""Writes sample.xlsx, the workbook that a new user sees first: a quarter's orders of a small furniture shop."""

import random
from datetime import date, datetime, timedelta
from pathlib import Path

import xlsxwriter

PRODUCTS = [
    ("Desk", "Furniture", 240.0),
    ("Chair", "Furniture", 129.0),
    ("Bookshelf", "Furniture", 89.5),
    ("Desk lamp", "Lighting", 34.9),
    ("Floor lamp", "Lighting", 79.0),
    ("Monitor arm", "Accessories", 54.0),
    ("Cable tray", "Accessories", 19.5),
]
REGIONS = ["North", "South", "East", "West"]
ORDERS = 60


def main() -> None:
    chance = random.Random(4)
    with xlsxwriter.Workbook(Path(__file__).with_name("sample.xlsx")) as book:
        book.set_properties({"created": datetime(2026, 4, 1)})
        look = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#0B7565", "valign": "vcenter"}
        header, number_header = book.add_format(look), book.add_format({**look, "align": "right"})
        day = book.add_format({"num_format": "d mmm yyyy", "align": "left"})
        money = book.add_format({"num_format": "$#,##0.00"})

        orders, products = book.add_worksheet("Orders"), book.add_worksheet("Products")
        orders.write_row("A1", ["Order", "Date", "Region", "Product"], header)
        orders.write_row("E1", ["Quantity", "Price"], number_header)
        for row in range(1, ORDERS + 1):
            product, _, price = chance.choice(PRODUCTS)
            orders.write(row, 0, f"A-{1000 + row}")
            orders.write_datetime(row, 1, date(2026, 1, 5) + timedelta(days=row * 7 // 5), day)
            orders.write_row(row, 2, [chance.choice(REGIONS), product, chance.randint(1, 9)])
            orders.write_formula(row, 5, f"=VLOOKUP(D{row + 1},Products!$A$2:$C$8,3,FALSE)", money, price)
        orders.set_column("A:F", 12)
        orders.set_column("B:B", 13)
        orders.set_column("D:D", 14)

        products.write_row("A1", ["Product", "Category"], header)
        products.write("C1", "Price", number_header)
        for row, (product, category, price) in enumerate(PRODUCTS, 1):
            products.write_row(row, 0, [product, category])
            products.write(row, 2, price, money)
        products.set_column("A:C", 14)

        for sheet in (orders, products):
            sheet.set_row(0, 21)
            sheet.freeze_panes(1, 0)


if __name__ == "__main__":
    main()
