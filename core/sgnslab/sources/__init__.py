"""Counts that come from something other than text: baskets, graphs and files of pairs."""
