"""The Inference tab: what each weight means, and how sure it is."""
