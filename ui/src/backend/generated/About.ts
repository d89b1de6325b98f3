// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type About = { version: string, home: string, 
/**
 * The command line's program.
 */
command: string, };
