"""A table before it is fitted: its columns, their correlations and its scatter plot."""
