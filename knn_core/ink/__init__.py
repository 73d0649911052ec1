"""From a drawing or a picture to 32x32 bitmaps. Ink is a boolean array of any size."""
