//! An open file: transactions, drafts, saving and subscribers.
