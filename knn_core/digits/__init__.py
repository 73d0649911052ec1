"""Reading digits: features, presets, references and the answer."""
