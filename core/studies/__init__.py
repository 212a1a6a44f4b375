"""A study is a task, its units, its raters and their judgements."""
