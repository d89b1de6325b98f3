//! One protocol of requests and events, for the window, MCP and browser tests.
