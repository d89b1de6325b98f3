//! The host side of the script API; starting, confining and ending workers.
