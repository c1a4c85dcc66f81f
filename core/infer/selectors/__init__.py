"""XPath steps and routes to one node, by what will hold on other pages."""
