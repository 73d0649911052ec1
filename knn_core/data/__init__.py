"""Labelled digits: file formats, data sets and the download."""
