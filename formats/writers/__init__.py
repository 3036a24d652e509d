"""Every output: the table of formats, text, pictures, PDF and the playable page."""
