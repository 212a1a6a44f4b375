"""From words to terms, parties and clauses: who does what, and when."""
