// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type PythonSettings = { 
/**
 * Without one: the private environment, else the first `python3` on PATH that has pandas.
 */
interpreter: string | null, 
/**
 * Where Python cannot be confined, lets it run with all the user's rights.
 */
allow_unconfined: boolean, };
