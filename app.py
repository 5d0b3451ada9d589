"""Start with `streamlit run app.py`."""

from gsvis.ui.shell import main

main()
