"""The front ends of sgnslab: the Streamlit explorer and the command line."""
