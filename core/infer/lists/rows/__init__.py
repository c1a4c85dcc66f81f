"""Which elements of a page are the rows of a list, and the XPath that names them."""
