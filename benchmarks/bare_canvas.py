"""The yardstick: a Streamlit page with a stock canvas and nothing else."""

import streamlit as st
from streamlit_drawable_canvas import st_canvas

drawing = st_canvas(width=300, height=300, return_image_data=True).json_data or {}
count = len(drawing.get("objects", []))
st.html(f'<p role="status" data-prediction="{count}">{count} strokes</p>')
