// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type FilesDropped = { paths: Array<string>, 
/**
 * Where, in the page's pixels.
 */
x: number, y: number, };
