"""The Streamlit host. `frame.py` lists its pages."""
