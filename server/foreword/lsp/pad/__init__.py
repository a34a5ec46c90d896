"""The writing pad's side of the server: the page, and an LSP session for each of its sockets."""
