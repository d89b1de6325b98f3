//! The loop of the agent, its tools and its prompt.
