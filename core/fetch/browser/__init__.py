"""Pages as a browser builds them. The browser is a child process, so nothing here imports Qt."""
