// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { DateOrder } from "./DateOrder";
import type { DecimalMark } from "./DecimalMark";

/**
 * Answers to what a file leaves open. What is not given is found from the content.
 */
export type CsvOptions = { separator: string | null, 
/**
 * A label such as `utf-8`, `windows-1252` or `shift_jis`.
 */
encoding: string | null, decimal: DecimalMark | null, date_order: DateOrder | null, };
