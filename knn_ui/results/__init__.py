"""An evaluation as words, HTML and charts, for the page and the report. None imports Streamlit."""
