"""Pressbox without its interface. Nothing here imports Streamlit."""
