import { stringify } from "csv-stringify/sync";
import { visible } from "./plain.js";

/** For a spreadsheet: Excel needs the BOM to read UTF-8, and a cell that it would run as a formula stays text. */
export function csvText(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return stringify(
    [header, ...rows].map((cells) => cells.map(visible)),
    { bom: true, record_delimiter: "windows", escape_formulas: true },
  );
}
