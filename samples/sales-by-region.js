// Recipe: Sales by region
// Adds a total to each order, and sums the totals by region on a sheet with a chart.

workbook.require({
  "Orders": { A: "Order", C: "Region", E: "Quantity", F: "Price" },
});

// Step 1: Add a total to each order
const orders = workbook.getSheetByName("Orders");
const last = orders.getLastRow("A");
orders.getRange(`F1:F${last}`).copyTo(orders.getRange(`G1:G${last}`));
orders.getRange("G1").setValue("Total");
orders.getRange(`G2:G${last}`).setFormula("=E2*F2");
orders.setColumnWidth("G:G", 12);

// Step 2: Sum the totals by region
const regions = [...new Set(orders.getRange(`C2:C${last}`).getValues().flat())].filter(Boolean).sort();
const summary = workbook.getSheetByName("By region") ?? workbook.insertSheet("By region");
const end = regions.length + 1;
orders.getRange("C1").copyTo(summary.getRange("A1"));
orders.getRange("G1").copyTo(summary.getRange("B1"));
summary.getRange(`A2:A${end}`).setValues(regions.map((region) => [region]));
summary.getRange(`B2:B${end}`).setFormula("=SUMIFS(Orders!G:G,Orders!C:C,A2)").setNumberFormat("$#,##0.00");
summary.setColumnWidth("A:B", 13);

// Step 3: Draw them
if (summary.getCharts().length === 0) {
  summary.addChart({ type: "column", data: `A1:B${end}`, title: "Sales by region", legend: "none", at: "D2" });
}
orders.activate();
